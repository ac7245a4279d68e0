// The ball of fire in each explosion: an entity of the view that plays a clip once and is gone.

#include "enemies.hpp"
#include "player.hpp"
#include "view.hpp"

namespace shooter {
namespace {

class Fireballs {
public:
    void update(EventReader<Wrecked> wrecks, EventReader<ShipHurt> injuries, weft::ViewCommands commands) {
        for (const Wrecked& wreck : wrecks) ignite(wreck.where, wreck.radius, commands);
        for (const ShipHurt& injury : injuries)
            if (injury.destroyed) ignite(injury.where, 52, commands);
    }

private:
    void ignite(Vec2 where, float radius, const weft::ViewCommands& commands) {
        // A large one burns for longer.
        const float speed = math::clamp(1.35F - radius / 100, 0.5F, 1.2F);
        commands.spawn(Transform{.position = where, .rotation = random_.range(-math::pi, math::pi)},
                       weft::Sprite{.layer = layers::fire - 1, .size = Vec2{radius, radius} * 4.6F},
                       weft::Animation{.sheet = sheet_, .clip = "burst", .speed = speed, .destroy_on_finish = true});
    }

    AssetId sheet_ = "sheets/fireball.json";
    weft::Random random_;
};

} // namespace

void add_fireballs(weft::App& app) {
    app.add_system(Phase::Frame, Fireballs{});
}

} // namespace shooter
