// How the view answers what happens: with dust, sparks, debris and a shaking camera.

#include "props.hpp"
#include "view.hpp"

namespace platformer {
namespace {

struct Effects {
    weft::Particles& particles;
    weft::ViewCommands& commands;
    Vec2 where;

    /// One of the clips of the effects sheet.
    void puff(const char* clip, Vec2 offset = {}, Vec2 drift = {}) const {
        commands.spawn(Transform{.position = where + offset}, Velocity{.linear = drift},
                       Sprite{.layer = layers::effects, .flip_x = drift.x < 0},
                       Animation{.sheet = "sheets/effects.json", .clip = clip, .destroy_on_finish = true});
    }

    void dust(int count, float speed) const {
        particles.burst({.image = "images/mote.png",
                         .lifetime = {0.2F, 0.4F},
                         .speed = {speed / 3, speed},
                         .angle = {-math::pi, 0},
                         .area = {8, 0},
                         .drag = 5,
                         .colors = {palette::cream, palette::cream.faded(0.8F), palette::cream.faded(0)},
                         .sizes = {3, 2},
                         .layer = layers::effects},
                        where, count);
    }

    void sparks(Color color, int count, float speed, Vec2 offset = {}, float delay = 0) const {
        particles.burst({.image = "images/mote.png",
                         .lifetime = {0.3F, 0.3F + speed / 200},
                         .speed = {speed / 3, speed},
                         .gravity = {0, 90},
                         .drag = 3,
                         .colors = {palette::cream, color, color, color.faded(0)},
                         .sizes = {3, 2},
                         .layer = layers::effects},
                        where + offset, count, {.delay = delay});
    }

    void debris(AssetId image, int count, float speed) const {
        particles.burst({.image = image,
                         .lifetime = {0.5F, 0.8F},
                         .speed = {speed / 2, speed},
                         .angle = {-2.5F, -0.64F},
                         .area = {12, 12},
                         .gravity = {0, 700},
                         .sizes = {6, 6, 3},
                         .spin = {-9, 9},
                         .layer = layers::effects},
                        where, count);
    }
};

void show_happenings(EventReader<Happening> happenings, const weft::World& world, weft::Particles& particles,
                     weft::Cameras& cameras, weft::ViewCommands commands) {
    for (const auto& [what, where] : happenings) {
        const Effects at{particles, commands, where};
        switch (what) {
        case What::Jump: at.dust(5, 50); break;
        case What::Skid: at.dust(6, 70); break;
        case What::Land:
            for (const float side : {-1.0F, 1.0F}) at.puff("dust", {6 * side, -4}, {26 * side, 0});
            break;
        case What::Hurt:
        case What::Lost:
            at.sparks(palette::ember, what == What::Lost ? 30 : 12, 150);
            cameras.shake(what == What::Lost ? 8 : 5, {.seconds = 0.3F});
            break;
        case What::Stomp:
            at.puff("poof");
            at.sparks(palette::cream, 8, 110);
            cameras.shake(3, {.seconds = 0.15F});
            break;
        case What::Spring: at.dust(8, 110); break;
        case What::Coin:
            at.puff("sparkle");
            at.sparks(palette::gold, 5, 70);
            break;
        case What::Gem:
        case What::Heart:
            at.puff("sparkle");
            at.sparks(what == What::Gem ? palette::teal : palette::ember, 28, 150);
            break;
        case What::Checkpoint: at.sparks(palette::gold, 24, 120, {0, -10}); break;
        case What::Goal:
            at.sparks(palette::ember, 40, 170, {0, -20});
            at.sparks(palette::gold, 50, 150, {-56, -70}, 0.4F);
            at.sparks(palette::teal, 50, 150, {48, -86}, 0.8F);
            at.sparks(palette::ember, 60, 180, {-8, -104}, 1.2F);
            break;
        case What::Bump: at.puff("sparkle"); break;
        case What::Break:
            at.debris(file_of_level(world, "debris"), 6, 190);
            cameras.shake(3, {.seconds = 0.15F});
            break;
        case What::Crack: at.debris(file_of_level(world, "debris"), 1, 20); break;
        case What::Crumble: at.debris(file_of_level(world, "debris"), 5, 40); break;
        }
    }
}

void raise_dust(EventReader<weft::AnimationEvent> events, Query<const Transform> places, weft::Particles& particles,
                weft::ViewCommands commands) {
    for (const weft::AnimationEvent& event : events)
        if (const Transform* feet = places.try_get<Transform>(event.entity); feet != nullptr && event.name == "step")
            Effects{particles, commands, feet->position}.dust(2, 24);
}

/// A dotted line tells the player where a platform will go.
void draw_tracks(Query<const Mover, const Sprite, With<weft::Body>> platforms,
                 Query<const weft::Outline, const Transform> routes, weft::Canvas& canvas) {
    for (auto [entity, mover, sprite] : platforms) {
        if (!routes.contains(mover.route)) continue;
        const Route route(routes.get<weft::Outline>(mover.route), routes.get<Transform>(mover.route));
        for (int dot = 0; static_cast<float>(dot) * 8 <= route.length(); ++dot) {
            const Rect box = Rect::centered(route.at(static_cast<float>(dot) * 8), {2, 2});
            canvas.rect(box.moved({0, 1}), {.color = palette::panel, .layer = sprite.layer - 1});
            canvas.rect(box, {.color = palette::cream, .layer = sprite.layer - 1});
        }
    }
}

} // namespace

void add_effects(weft::App& app) {
    app.add_system<show_happenings>(Phase::Frame);
    app.add_system<raise_dust>(Phase::Frame);
    app.add_system<draw_tracks>(Phase::Draw);
}

} // namespace platformer
