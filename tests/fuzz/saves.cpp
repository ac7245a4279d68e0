// A save: JSON, or a binary one's body. It is inspected, loaded, merged, saved again and played on.

#include "common/frames.hpp"
#include "common/worlds.hpp"

#include <weft/assets/assets.hpp>
#include <weft/ecs/detail/tables.hpp>
#include <weft/physics.hpp>
#include <weft/save/inspect.hpp>
#include <weft/scene.hpp>
#include <weft/sim/simulation.hpp>
#include <weft/voxel/voxels.hpp>

namespace fuzz {
namespace {

constexpr std::string_view save_name = "slot.save";

struct Birth {
    weft::Entity parent;
};

void raise_children(weft::World& world, weft::EventReader<Birth> births) {
    for (const Birth birth : births) {
        const weft::Entity child = world.spawn(Person{.partner = birth.parent}, Fever{});
        if (world.alive(birth.parent)) world.set_parent(child, birth.parent);
    }
    world.query<const Elder>().each([&](weft::Entity elder, const Elder& /*tag*/) { world.send(Birth{elder}); });
    world.query<const Pack>().each([&](weft::Entity owner, const Pack& pack) {
        if (pack.items.empty()) world.destroy(owner);
    });
}

void dig(weft::voxel::Voxels& voxels) {
    voxels.set({1, 2, 3}, voxels.get({-1, 0, 0}));
}

struct Game : weft::Simulation {
    explicit Game(bool with_blocks) {
        assets() = weft::Assets(std::vector<std::filesystem::path>{});
        weft::add_scene_systems3(*this);
        weft::add_physics(*this);
        weft::add_scene(*this, "town");
        weft::add_scene(*this, "cave");
        add_system<raise_children>(weft::Phase::Update);
        if (!with_blocks) return;
        static const auto types =
            weft::voxel::BlockTypes::parse(bytes_of(R"({"blocks": [{"name": "stone", "tiles": 0}]})"), "blocks.json")
                .value();
        weft::add_voxels(*this, {.terrain = {.height = 32, .sea_level = 4},
                                 .generator = weft::voxel::flat_land({types.all().back().block}),
                                 .types = types});
        add_system<dig>(weft::Phase::Update);
    }
};

void add_scenery(weft::World& world) {
    const weft::Entity root = world.spawn(weft::Transform{{1, 2}}, weft::Velocity{{3, 4}, 1}, weft::Lifetime{9});
    world.set_parent(world.spawn(weft::Transform{}, weft::Timer::every(0.1F), weft::Sprite{},
                                 weft::PositionTween{.to = {5, 5}, .seconds = 1, .repeat = weft::Repeat::PingPong}),
                     root);
    world.spawn(weft::Transform3{}, weft::Persistent{});
    world.destroy(world.spawn());
    world.insert_resource(weft::Scenes{.stack = {{"town"}}}).push("cave");
}

void add_bodies(weft::World& world) {
    weft::TileGrid ground;
    ground.fill({-2, 1}, {2, 1}, {1});
    ground.set_shape(1, weft::TileShape::solid());
    world.spawn(weft::Transform{}, ground);
    const weft::Entity crate = world.spawn(weft::Transform{{0, 8}}, weft::Body{}, weft::Collider{weft::Box{{16, 16}}});
    const weft::Entity ball = world.spawn(weft::Transform{{0, -4}}, weft::Body{}, weft::Collider{weft::Circle{4}});
    world.spawn(weft::RevoluteJoint{{.a = crate, .b = ball, .collide = true}});
    world.spawn(weft::Transform{{20, 11}}, weft::Character{.move = {-9, 0}}, weft::Collider{weft::Circle{5}});
    world.spawn(weft::Transform{}, weft::Collider{weft::Circle{9}, true});
    world.spawn(weft::make_rope({.to = {9, 9}, .links = 2}));
}

/// A system may refuse what it finds, or miss a resource. Anything else that goes wrong is a fault.
void play_on(const weft::World& loaded, bool with_blocks) {
    Game game(with_blocks);
    try {
        game.load(loaded.snapshot());
        for (int tick = 0; tick < 2; ++tick) game.tick().value();
    } catch (const weft::Error& error) {
        require(*error.what() != '\0', "a system says why it cannot run");
    }
}

void require_merge(std::span<const std::byte> file, const weft::World& loaded) {
    weft::World world;
    spawn_someone(world);
    const std::size_t before = world.size();
    const weft::Result<weft::Merged> merged = weft::merge_bytes(world, file);
    require(static_cast<bool>(merged), "what loads can be merged");
    require(merged->entities.size() == loaded.size() && world.size() == before + loaded.size(),
            "a merge adds each entity once");
    require_round_trip(world, weft::SaveFormat::Binary);
}

} // namespace

Verdict try_input(std::string_view input) {
    // A program knows the terrain of the games that it has set up.
    static const Game first(true);
    const bool is_text = input.starts_with('{') || input.starts_with("\xff\xfe") || input.starts_with("\xef\xbb");
    const std::vector<std::byte> file =
        is_text ? std::vector(bytes_of(input).begin(), bytes_of(input).end()) : sealed("save", input);

    weft::World world;
    spawn_someone(world);
    const weft::Hash before = world.hash();
    const weft::Result<weft::LoadReport> report = weft::world_from_bytes(world, file, {.name = save_name});
    if (report && weft::detail::indices_used(world) > 65'536) return Verdict::Skipped;
    const weft::Result<std::string> json = weft::save_to_json({save_name, file});
    if (!json) refused(json.error(), {save_name});
    if (!report) {
        require(world.hash() == before, "a refusal leaves the world as it was");
        return refused(report.error(), {save_name});
    }

    require(static_cast<bool>(json), "what loads can be inspected", json ? "" : json.error().what());
    switch (weft::hash_text(input) % 4) {
    case 0: require_round_trip(world, weft::SaveFormat::Binary); break;
    case 1: require_round_trip(world, weft::SaveFormat::Json); break;
    case 2: require_merge(file, world); break;
    default:
        require(weft::diff_saves({save_name, file}, {"its JSON", bytes_of(*json)}).value().empty(),
                "a save does not differ from its own JSON", *json);
    }
    play_on(world, input.find("weft::voxel::") != std::string_view::npos);
    return Verdict::Taken;
}

std::vector<Seed> make_seeds() {
    std::vector<Seed> seeds;
    const auto add = [&](const std::string& name, bool with_blocks, auto fill) {
        Game game(with_blocks);
        fill(game.world());
        for (int tick = 0; tick < 3; ++tick) game.tick({{{.held = true, .steps = {1, 2}}}}).value();
        const std::vector<std::byte> packed = weft::world_to_bytes(game.world()).value();
        seeds.push_back({"good-" + name, body_of("save", packed)});
        seeds.push_back({"good-" + name + ".json", weft::save_to_json({name, packed}).value()});
        if (with_blocks) seeds.push_back({"good-" + name + ".save", text_of(packed)});
    };
    add("people", false, spawn_someone);
    add("scene", false, add_scenery);
    add("bodies", false, add_bodies);
    add("blocks", true, [](weft::World& /*world*/) {});
    return seeds;
}

} // namespace fuzz
