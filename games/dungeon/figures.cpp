// Draws whatever has a `Look`, and the swarm. Each picture follows from the components and the tick, so nothing here
// has to be told of a load, a rewind or a late join.

#include "boss.hpp"
#include "hero.hpp"
#include "journey.hpp"
#include "loot.hpp"
#include "rooms.hpp"
#include "swarm.hpp"
#include "view.hpp"

namespace dungeon {
namespace {

constexpr float flash_seconds = 0.1F;

struct Picture {
    AssetId sheet;
    std::string clip;
    float seconds = 0; ///< Into the clip.
    weft::SpriteOptions options{.layer = layers::figures, .y_sort = true};
    Vec2 offset;
};

/// The game's clips are evenly timed, and either loop or play once.
std::size_t frame_at(const weft::Sheet& sheet, const weft::Clip& clip, float seconds) {
    const float each = sheet.frames.at(static_cast<std::size_t>(clip.frames.at(0))).seconds;
    const auto step = static_cast<std::size_t>(math::max(math::to_int(seconds / each), 0));
    const std::size_t count = clip.frames.size();
    return static_cast<std::size_t>(clip.frames.at(clip.passes == 1 ? math::min(step, count - 1) : step % count));
}

void paint(Canvas& canvas, const weft::Sheets& sheets, Picture picture, Vec2 place) {
    const auto sheet = sheets.get(picture.sheet);
    if (!sheet) return;
    const auto found = (*sheet)->clips.find(picture.clip);
    if (found == (*sheet)->clips.end()) return;
    const weft::SheetFrame& frame = (*sheet)->frames.at(frame_at(**sheet, found->second, picture.seconds));
    picture.options.region = frame.region;
    picture.options.pivot = frame.pivot.value_or(picture.options.pivot);
    canvas.sprite(frame.image, place + picture.offset, picture.options);
}

// In the order of their enums.
constexpr std::array act_clips{"idle", "walk",  "run",  "slash", "slash", "shoot",  "dodge", "windup", "attack", "hurt",
                               "fall", "sleep", "wake", "slam",  "toll",  "summon", "brace", "charge", "stunned"};
constexpr std::array lock_clips{"plain", "locked", "boss", "bars"};
constexpr std::array gift_clips{"coin", "heart", "arrows", "key", "boss_key", "heart_vessel", "sword", "bow", "boots"};
constexpr std::array<Cloak, 8> cloaks{{{"sheets/hero.json", Color::from_hex(0xff8a70)},
                                       {"sheets/hero_2.json", Color::from_hex(0x3fbfa0)},
                                       {"sheets/hero_3.json", Color::from_hex(0xffc857)},
                                       {"sheets/hero_4.json", Color::from_hex(0x6fb0f0)},
                                       {"sheets/hero_5.json", Color::from_hex(0xc484f0)},
                                       {"sheets/hero_6.json", Color::from_hex(0x8ab552)},
                                       {"sheets/hero_7.json", Color::from_hex(0xcdd5e6)},
                                       {"sheets/hero_8.json", Color::from_hex(0xf58a2e)}}};

/// Any value has a name, even one from a damaged save.
template <class Names, class Index>
auto name_in(const Names& names, Index index) {
    return names[static_cast<std::size_t>(index) % names.size()];
}

void pose_figure(Picture& picture, const World& world, Entity entity, const Pose& pose, const Viewer& viewer) {
    const Time& time = entity == viewer.hero ? world.resource<Time>() : viewer.time;
    picture.clip = name_in(act_clips, pose.act);
    picture.seconds = pose.seconds(time);
    const Vec2 facing = pose.act == Act::Spin ? weft::rotate(pose.facing, picture.seconds * 26) : pose.facing;
    picture.options.flip_x = facing.x < 0;

    if (const auto* boss = world.try_get<Boss>(entity)) {
        if (boss->phase > 1) picture.sheet = "sheets/boss_cracked.json";
        return;
    }
    if (const auto* hero = world.try_get<Hero>(entity)) {
        picture.sheet = cloak_of(hero->player).sheet;
        const auto& health = world.get<Health>(entity);
        const bool spared = health.alive() && time.tick < health.safe_until && pose.act != Act::Dodge;
        if (spared && health.struck && time.tick / 4 % 2 == 0) picture.options.tint = weft::colors::white.faded(0.45F);
        if (health.alive() && health.struck && seconds_since(*health.struck, viewer.time) < 0.2F) picture.clip = "hurt";
        if (world.resource<State<Screen>>().current == Screen::Ending) picture.clip = "cheer";
    } else if (pose.act == Act::Fall && picture.seconds > 1) {
        picture.options.layer = layers::floor;
    }
    if (facing.y < -0.6F) picture.clip += "_up";
}

Picture picture_of(const World& world, Entity entity, const Look& look, const Viewer& viewer) {
    const Time& time = viewer.time;
    Picture picture{look.sheet, look.clip, seconds_since(0, time) + 0.37F * static_cast<float>(entity.index() % 16)};
    const auto play = [&](const char* ending, Tick since) {
        picture.clip += ending;
        picture.seconds = seconds_since(since, time);
    };
    if (const auto* pose = world.try_get<Pose>(entity)) {
        pose_figure(picture, world, entity, *pose, viewer);
    } else if (const auto* door = world.try_get<Door>(entity)) {
        picture.clip = name_in(lock_clips, door->lock);
        if (door->open || door->lock == Lock::Bars) play(door->open ? "_opening" : "_closing", door->moved.value_or(0));
        if (door->open && !door->moved) picture.seconds = math::infinity;
    } else if (const auto* chest = world.try_get<Chest>(entity)) {
        picture.clip = chest->grand ? "grand_" : "";
        play(chest->opened ? "opening" : "shut", chest->opened.value_or(0));
    } else if (const auto* shrine = world.try_get<Shrine>(entity)) {
        picture.clip = shrine->lit ? "lit" : "dark";
    } else if (const auto* pickup = world.try_get<Pickup>(entity)) {
        picture.clip = name_in(gift_clips, pickup->gift);
        const float aloft = time.tick < pickup->ready ? static_cast<float>(pickup->ready - time.tick) * time.dt : 0;
        picture.offset = {0, -6 - 280 * aloft * math::max(0.5F - aloft, 0.0F)};
        picture.options.order = -picture.offset.y;
    } else if (world.has<Missile>(entity)) {
        picture.options = {.rotation = world.get<Transform>(entity).rotation, .layer = layers::glowing};
        picture.offset = waist;
    } else if (const auto* pot = world.try_get<Health>(entity); pot != nullptr && !pot->alive()) {
        picture.clip.clear();
        play("break", pot->struck.value_or(0));
        picture.options.layer = layers::floor;
    }
    return picture;
}

void draw_figures(const World& world, Query<const Look, const Transform, Maybe<const Health>> figures,
                  const weft::Sheets& sheets, const Interpolation& between, const Viewer& viewer, Canvas& canvas) {
    const Rect seen = canvas.visible_world(canvas.camera()).grown(96);
    for (auto [entity, look, transform, health] : figures) {
        if (!seen.contains(transform.position)) continue;
        const Vec2 place = between.of(entity, transform).position;
        if (look.shadow > 0 && (health == nullptr || health->alive()))
            canvas.sprite(look.shadow > 30 ? "images/shadow_large.png" : "images/shadow.png", place,
                          {.size = {look.shadow, math::min(look.shadow * 0.43F, 16.0F)}, .layer = layers::floor + 1});
        if (look.image) {
            canvas.sprite(look.image, place,
                          {.pivot = {0.5F, look.flat ? 0.5F : 1},
                           .layer = look.flat ? layers::floor : layers::figures,
                           .y_sort = true});
            continue;
        }
        Picture picture = picture_of(world, entity, look, viewer);
        const auto draw = [&] { paint(canvas, sheets, picture, place); };
        if (health != nullptr && health->struck && seconds_since(*health->struck, viewer.time) < flash_seconds) {
            picture.options.layer = layers::glowing;
            canvas.shaded("shaders/flash.glsl", {{"amount", health->most > 100 ? 0.45F : 1.0F}}, draw);
        } else if (entity == viewer.hero) {
            canvas.anchored(place, draw);
        } else {
            draw();
        }
    }
}

void draw_shockwaves(Query<const Shockwave, const Transform> waves, const weft::Sheets& sheets, const Viewer& viewer,
                     Canvas& canvas) {
    for (auto [entity, wave, transform] : waves)
        paint(canvas, sheets,
              {"sheets/shockwave.json", "wave", seconds_since(wave.since, viewer.time), {.layer = layers::glowing}},
              transform.position);
}

/// The whole swarm is two calls, one for each frame of its crawl.
class SwarmPainter {
public:
    void update(Query<const Transform, With<Beetle>> beetles, const Interpolation& between, const Time& time,
                Canvas& canvas) {
        for (const Tick frame : {0U, 1U}) {
            x_.clear();
            y_.clear();
            rotation_.clear();
            for (auto [entity, transform] : beetles) {
                if ((time.tick + entity.index()) / 5 % 2 != frame) continue;
                const Vec2 place = between.of(entity, transform).position;
                x_.push_back(place.x);
                y_.push_back(place.y - 2);
                rotation_.push_back(transform.rotation);
            }
            canvas.sprites(frame == 0 ? "images/beetle_0.png" : "images/beetle_1.png",
                           {.x = x_, .y = y_, .rotation = rotation_}, {.layer = layers::swarm});
        }
    }

private:
    std::vector<float> x_;
    std::vector<float> y_;
    std::vector<float> rotation_;
};

} // namespace

Cloak cloak_of(int player) {
    return name_in(cloaks, player);
}

void add_figures(weft::App& app) {
    app.add_system<draw_figures>(Phase::Draw);
    app.add_system<draw_shockwaves>(Phase::Draw);
    app.add_system(Phase::Draw, SwarmPainter());
}

} // namespace dungeon
