// Light: shields, muzzle flashes, the flash of a hit, and the bloom over it all.

#include "enemies.hpp"
#include "guns.hpp"
#include "player.hpp"
#include "view.hpp"

#include <map>

namespace shooter {
namespace {

using weft::Blend, weft::Canvas, weft::FrameTime, weft::Interpolation, weft::Sprite, weft::WorldTransform;

constexpr float hit_flash_seconds = 0.09F;
constexpr float gun_warning_seconds = 0.4F;

/// Swings between 0 and 1.
float pulse(const FrameTime& frame, float per_second) {
    return 0.5F + 0.5F * math::sin(static_cast<float>(frame.seconds) * per_second * math::tau);
}

void draw_light(Canvas& canvas, AssetId image, Vec2 where, Color color, float size) {
    canvas.sprite(image, where, {.tint = color, .size = {size, size}, .layer = layers::fire, .blend = Blend::Additive});
}

/// Adds a sprite's own light to it.
void brighten(Canvas& canvas, const Sprite& sprite, const Transform& at, float amount) {
    canvas.sprite(sprite.image, at.position,
                  {.tint = weft::colors::white.with_alpha(amount),
                   .region = sprite.region,
                   .size = sprite.size,
                   .scale = at.scale,
                   .rotation = at.rotation,
                   .layer = sprite.layer,
                   .blend = Blend::Additive});
}

void draw_ship_auras(Query<const Ship, const Transform, const Sprite> ships, const Interpolation& interpolation,
                     const FrameTime& frame, Canvas& canvas) {
    for (auto [entity, ship, transform, sprite] : ships) {
        const Transform at = interpolation.of(entity, transform);
        const Color color = color_of_player(ship.player);
        if (ship.reload > 0) draw_light(canvas, "images/glow.png", at.apply(up * 34), color, ship.reload * 560);
        if (ship.invulnerable > 0) {
            brighten(canvas, sprite, at, pulse(frame, 6));
            draw_light(canvas, "images/ring.png", at.position, color.faded(0.6F * pulse(frame, 6)), 96);
        }
        if (ship.shield > 0) {
            const float strength = ship.shield < 2 ? pulse(frame, 5) : 0.75F + 0.25F * pulse(frame, 1);
            draw_light(canvas, "images/bubble.png", at.position, color.faded(strength), 112);
        }
    }
}

/// A gun glows before it fires, to give fair warning.
void draw_gun_warnings(Query<const Gun, const WorldTransform> guns, const Interpolation& interpolation,
                       Canvas& canvas) {
    for (auto [entity, gun, transform] : guns) {
        const float charge = math::smoothstep(gun_warning_seconds, 0, gun.wait);
        if (charge == 0) continue;
        draw_light(canvas, "images/glow.png", interpolation.of(entity, transform).position, {255, 150, 170},
                   46 * charge);
    }
}

/// The scores and menus are in screen space, which is drawn afterwards and stays crisp.
void bloom(Canvas& canvas) {
    canvas.post(weft::Bloom{.threshold = 0.55F, .intensity = 1.6F, .spread = 0.75F});
}

class HitFlashes {
public:
    void update(EventReader<Struck> strikes, Query<const Sprite, const Transform> enemies,
                const Interpolation& interpolation, const FrameTime& frame, Canvas& canvas) {
        for (const Struck& strike : strikes) brightness_[strike.enemy] = 1;
        std::erase_if(brightness_,
                      [&](const auto& flash) { return flash.second <= 0 || !enemies.contains(flash.first); });

        for (auto& [enemy, brightness] : brightness_) {
            const Transform at = interpolation.of(enemy, enemies.get<Transform>(enemy));
            const Sprite& sprite = enemies.get<Sprite>(enemy);
            // Big ships are hit all the time, and would dazzle.
            brighten(canvas, sprite, at, brightness * 90 / math::max(sprite.size.x, 90.0F));
            brightness -= frame.dt / hit_flash_seconds;
        }
    }

private:
    std::map<Entity, float> brightness_;
};

} // namespace

void add_glows(weft::App& app) {
    app.add_system<draw_ship_auras>(Phase::Draw);
    app.add_system<draw_gun_warnings>(Phase::Draw);
    app.add_system(Phase::Draw, HitFlashes{});
    app.add_system<bloom>(Phase::Draw);
}

} // namespace shooter
