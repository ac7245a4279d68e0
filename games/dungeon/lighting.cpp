// The dark, the lights in it, and what the monsters see and mean to do.

#include "boss.hpp"
#include "combat.hpp"
#include "guards.hpp"
#include "journey.hpp"
#include "rooms.hpp"
#include "view.hpp"
#include "walls.hpp"

#include <weft/ai/senses.hpp>
#include <weft/ai/state_machine.hpp>

namespace dungeon {
namespace {

/// Lights are added up in a picture of the room's ambient colour, which then multiplies the world.
class LightMap {
public:
    void update(Query<const Light, const Transform, Maybe<const Shrine>> lights, Query<const Room> rooms,
                const Viewer& viewer, const Interpolation& between, const FrameTime& frame, Canvas& canvas) {
        const Room* room = rooms.try_get<Room>(viewer.room);
        if (room == nullptr) return;
        ambient_ = weft::lerp(ambient_.value_or(room->ambient), room->ambient, math::max(3 * frame.dt, 0.04F));

        const IVec2 size = weft::floor_to_int(screen_size / zoom) + IVec2{32, 32};
        const Vec2 corner = weft::to_vec2(weft::floor_to_int(canvas.camera().center) - size / 2);
        const Rect covered{corner, weft::to_vec2(size)};
        Canvas& map = canvas.target("light map", size);
        map.set_clear_color(*ambient_);
        for (auto [entity, light, transform, shrine] : lights) {
            if (!covered.grown(light.radius).contains(transform.position) || (shrine != nullptr && !shrine->lit))
                continue;
            const float beat = static_cast<float>(frame.seconds) + static_cast<float>(entity.index());
            const float width =
                2 * light.radius * (1 + light.flicker * math::sin(9 * beat) * math::sin(5.3F * beat + 1));
            const Vec2 place = between.of(entity, transform).position + waist;
            map.sprite("images/glow.png", place - corner,
                       {.tint = light.color, .size = {width, width}, .blend = weft::Blend::Additive});
            if (light.flicker > 0)
                canvas.sprite("images/glow.png", place,
                              {.tint = light.color.faded(0.16F),
                               .size = Vec2{width, width} * 0.6F,
                               .layer = layers::glowing,
                               .blend = weft::Blend::Additive});
        }
        canvas.sprite("light map", corner, {.pivot = {}, .layer = layers::light, .blend = weft::Blend::Multiply});
    }

private:
    std::optional<Color> ambient_;
};

/// A sector that stops at walls.
void draw_fan(Canvas& canvas, const PathGrid& sight, Vec2 tip, float facing, float spread, float reach, Color color) {
    std::array<Vec2, 26> points{tip};
    for (std::size_t ray = 1; ray < points.size(); ++ray) {
        const float angle = facing + spread * (static_cast<float>(ray - 1) / (points.size() - 2) - 0.5F);
        points[ray] = weft::end_of_sight(sight, tip, tip + weft::direction(angle) * reach);
    }
    canvas.polygon(points, {.color = color, .layer = layers::floor + 2});
}

void draw_guards_minds(
    Query<const Guard, const weft::ViewCone, const weft::MachineProgress, const Pose, const Transform> guards,
    const Sight& sight, const weft::Sheets& sheets, const Interpolation& between, const Viewer& viewer,
    Canvas& canvas) {
    const Rect seen = canvas.visible_world(canvas.camera());
    for (auto [entity, guard, cone, mind, pose, transform] : guards) {
        if (!seen.grown(cone.range).contains(transform.position)) continue;
        const Vec2 place = between.of(entity, transform).position;
        const bool searching = mind.is_in("search");
        if (!mind.is_in("alert")) {
            const Color color = searching ? weft::colors::orange : Color::from_hex(0xfff0a0);
            for (const float part : {1.0F, 0.66F})
                draw_fan(canvas, sight.grid, place, cone.facing, cone.angle, cone.range * part, color.faded(0.13F));
        }

        const float ripe = math::min(pose.seconds(viewer.time) / guard.wind_up, 1.0F);
        if (pose.act == Act::WindUp && guard.missile) {
            const Vec2 end = weft::end_of_sight(sight.grid, place, place + pose.facing * 200);
            canvas.line(place + waist + pose.facing * 8, end + waist,
                        {.color = palette::red.faded(0.15F + 0.6F * ripe), .layer = layers::glowing});
        } else if (pose.act == Act::WindUp) {
            for (const float part : {1.0F, ripe})
                draw_fan(canvas, sight.grid, place, cone.facing, axe_spread, (axe_reach + 4) * part,
                         palette::red.faded(0.45F));
        }

        const auto marks = sheets.get("sheets/marks.json");
        if (!marks || !(searching || mind.is_in("notice"))) continue;
        const weft::Sprite mark = (*marks)->sprite((*marks)->clips.at(searching ? "query" : "alert").frames.back());
        canvas.sprite(mark.image, place - Vec2{0, 24},
                      {.region = mark.region, .pivot = mark.pivot, .layer = layers::glowing});
    }
}

void draw_boss_warnings(Query<const Pose, const Transform, With<Boss>> bosses, const PathGrid& ground,
                        const Viewer& viewer, Canvas& canvas) {
    for (auto [entity, pose, transform] : bosses) {
        const Vec2 place = transform.position;
        const Color color = palette::red.faded(math::min(0.15F + 0.5F * pose.seconds(viewer.time), 0.45F));
        if (pose.act == Act::WindUp) {
            canvas.circle(place, Shockwave::reach, {.color = color, .layer = layers::floor + 2});
            canvas.circle(place, Shockwave::reach, {.color = palette::red, .outline = 1, .layer = layers::floor + 2});
        } else if (pose.act == Act::Brace) {
            canvas.line(place, weft::end_of_sight(ground, place, place + pose.facing * 600),
                        {.color = color, .width = 36, .layer = layers::floor + 2});
        }
    }
}

} // namespace

void add_lighting(weft::App& app) {
    app.add_system(Phase::Draw, LightMap());
    app.add_system<draw_guards_minds>(Phase::Draw);
    app.add_system<draw_boss_warnings>(Phase::Draw);
}

} // namespace dungeon
