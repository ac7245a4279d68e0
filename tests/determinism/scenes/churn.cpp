// Structure: entities and components of every kind come and go, through commands, inside loops and from observers.

#include <determinism/scene.hpp>

#include <weft/core/define_type.hpp>
#include <weft/core/shared.hpp>
#include <weft/core/text.hpp>
#include <weft/ecs/dynamic.hpp>

#include <array>
#include <bit>
#include <cstring>
#include <map>
#include <set>
#include <variant>

namespace churn {
namespace {

using weft::Entity, weft::Query, weft::Random, weft::World;

enum class Mood : std::int8_t { Sour = -1, Calm, Merry };

struct Age {
    int ticks = 0;
};

struct Padded {
    char letter = 'a'; ///< Signed on x86-64, and unsigned on ARM64.
    double weight = 0;
    bool lucky = false;
    std::int16_t debt = 0;
    Mood mood = Mood::Calm;
    std::uint64_t serial = 0;
};

/// Processors disagree on the sign and payload of a NaN.
struct Unruly {
    float single = 0;
    double wide = 0;
    std::vector<float> readings;
};

struct Item {
    std::string name;
    std::optional<int> charges;
};

struct Bag {
    std::string owner;
    std::map<std::string, Item> items;
    std::set<Entity> friends;
    std::variant<int, std::string, weft::Vec2> wish;
    std::vector<bool> switches;
    std::array<char, 3> initials{};
};

struct Chart {
    weft::Shared<std::vector<std::uint16_t>> cells;
};

struct Burning {
    static constexpr weft::Storage storage = weft::Storage::Sparse;
    float heat = 0;
    std::string cause;
};

struct Marked {
    static constexpr weft::Storage storage = weft::Storage::Sparse;
};

struct Tame {};

struct Ledger {
    weft::Hash visits = 0; ///< Follows the order of loops and observers.
    Chart master{std::vector<std::uint16_t>(24, 7)};

    void note(Entity entity) { visits = weft::hash_combine(visits, entity.bits()); }
};

const weft::TypeInfo& rune_type() {
    static const weft::TypeInfo& type =
        weft::define_type("churn::Rune", {{"power", weft::OwnedValue(weft::value_of(1.5F))}});
    return type;
}

/// Its padding holds an address, which differs from run to run.
Padded make_padded(Random& random) {
    Padded padded;
    std::memset(static_cast<void*>(&padded), static_cast<int>(std::bit_cast<std::uintptr_t>(&padded) >> 12U & 255U),
                sizeof padded);
    padded.letter = static_cast<char>(random.next());
    padded.weight = random.range(-1e300, 1e300);
    padded.lucky = random.chance(0.5F);
    padded.debt = static_cast<std::int16_t>(random.next());
    padded.mood = static_cast<Mood>(random.range(-1, 2));
    padded.serial = random.next();
    return padded;
}

Unruly make_unruly(Random& random) {
    const auto zero_or_one = static_cast<float>(random.below(2));
    const float nan_or_one = zero_or_one / zero_or_one; // NOLINT(misc-redundant-expression)
    return {nan_or_one, static_cast<double>(zero_or_one * weft::math::infinity), {-0.0F, -nan_or_one, 1e-42F}};
}

Bag make_bag(Random& random, Entity acquaintance) {
    static constexpr std::array names{"rope", "Zinc", "éclair", "剣", "a \"name\"\ttoo long to be stored in place"};
    Bag bag{.owner = random.pick(names), .friends = {acquaintance}, .initials = {'w', '\xe9', '\0'}};
    for (int count = random.range(0, 4); count > 0; --count) {
        Item& item = bag.items[random.pick(names)];
        item.name = weft::concat("worth ", random.unit());
        if (random.chance(0.5F)) item.charges = random.range(-3, 3);
        bag.switches.push_back(item.charges.has_value());
    }
    if (random.chance(0.3F)) bag.wish = bag.owner;
    if (random.chance(0.3F)) bag.wish = random.direction();
    return bag;
}

void arrive(weft::Commands commands, Random& random, const Ledger& ledger) {
    for (int count = random.range(2, 8); count > 0; --count) {
        const Entity entity = commands.spawn(Age{});
        if (random.chance(0.5F)) commands.add(entity, make_padded(random));
        if (random.chance(0.3F)) commands.add(entity, make_unruly(random), Tame{});
        if (random.chance(0.3F)) commands.add(entity, make_bag(random, entity));
        if (random.chance(0.2F)) commands.add(entity, ledger.master);
        if (random.chance(0.1F)) commands.destroy(entity);
    }
}

void change_in_place(World& world, Entity entity, Entity other) {
    auto& random = world.resource<Random>();
    switch (random.below(40)) {
    case 0: world.destroy(random.chance(0.5F) ? entity : other); break;
    case 1: world.add(entity, Burning{random.unit(), to_string(other)}); break;
    case 2: world.add(entity, Marked{}, Tame{}); break;
    case 3: world.remove<Marked, Padded>(other); break;
    case 4: world.remove<Tame, Bag>(entity); break;
    case 5: world.add(entity, make_bag(random, other)); break;
    case 6: world.add(entity, weft::Disabled{}); break;
    case 7:
        if (random.chance(0.3F)) world.spawn(Age{}, Marked{}, make_padded(random));
        break;
    case 8: {
        const weft::OwnedValue rune(rune_type());
        weft::add_values(world, entity, std::array<weft::ConstValue, 1>{rune.get()});
        break;
    }
    default: break;
    }
}

void meddle(World& world) {
    std::vector<Entity> everyone;
    for (auto [entity, age] : world.query<const Age>()) everyone.push_back(entity);
    world.resource<Random>().shuffle(everyone);
    for (auto [entity, age] : world.query<Age>()) {
        world.resource<Ledger>().note(entity);
        if (++age.ticks > 30)
            world.destroy(entity);
        else
            change_in_place(world, entity, everyone.back());
        everyone.pop_back();
    }
}

void burn(weft::Commands commands, Query<Burning, weft::Maybe<const Padded>, weft::Without<Marked>> fires,
          Ledger& ledger) {
    for (auto [entity, fire, padded] : fires) {
        ledger.note(entity);
        fire.heat *= padded != nullptr && padded->lucky ? 0.5F : 0.9F;
        if (fire.heat < 0.2F) commands.remove<Burning>(entity);
    }
}

void wake(weft::Commands commands, Query<weft::With<weft::Disabled>> sleepers, Random& random) {
    for (auto [entity] : sleepers)
        if (random.chance(0.3F)) commands.remove<weft::Disabled>(entity);
}

void survey(Query<Chart, weft::With<Tame>> charts, Ledger& ledger, Random& random) {
    for (auto [entity, chart] : charts)
        if (random.chance(0.2F)) ++random.pick(chart.cells.write());
    if (random.chance(0.1F)) random.shuffle(ledger.master.cells.write());
    ++ledger.master.cells.write().front();
}

void build(weft::Simulation& simulation) {
    World& world = simulation.world();
    // A save can name it only once it is defined.
    rune_type();
    world.insert_resource(Ledger{});
    world.observe<Burning>(weft::Change::Add,
                           [](World& changed, Entity entity, Burning&) { changed.remove<Chart>(entity); });
    for (const weft::Change change : {weft::Change::Replace, weft::Change::Remove})
        world.observe<Bag>(change,
                           [](World& changed, Entity entity, Bag&) { changed.resource<Ledger>().note(entity); });
    simulation.add_system<arrive>(weft::Phase::Input);
    simulation.add_system<meddle>(weft::Phase::Update);
    simulation.add_system<burn>(weft::Phase::Update);
    simulation.add_system<survey>(weft::Phase::Late);
    simulation.add_system<wake>(weft::Phase::Late);
}

const determinism::Registration registration({.name = "churn", .build = build, .keeps_saves = true});

} // namespace
} // namespace churn
