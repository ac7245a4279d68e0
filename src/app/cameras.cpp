#include <weft/app/cameras.hpp>

#include <weft/core/error.hpp>
#include <weft/core/random.hpp>
#include <weft/core/text.hpp>

#include <algorithm>

namespace weft {
namespace {

struct Jolt {
    Vec2 offset;
    float roll = 0;
};

/// Each is at full strength and roughly opposite the last. Plain noise would leave some shakes too faint to feel.
Jolt jolt_number(std::uint64_t number) {
    Random random = Random::seeded(number);
    const float side = number % 2 == 0 ? 1 : -1;
    const float bearing = 0.4F * static_cast<float>(number % 4096) + random.range(-0.7F, 0.7F);
    return {direction(bearing) * side, side * random.range(0.4F, 1.0F)};
}

/// A function of time alone, so that it looks the same at any frame rate.
Jolt jolt_at(double jolts) {
    const double within = jolts - math::floor(jolts / 0x1p32) * 0x1p32;
    const auto number = static_cast<std::uint64_t>(within);
    const float t = math::smoothstep(0, 1, static_cast<float>(within - math::floor(within)));
    const Jolt from = jolt_number(number);
    const Jolt to = jolt_number(number + 1);
    return {lerp(from.offset, to.offset, t), math::lerp(from.roll, to.roll, t)};
}

void require_amount(const char* name, float value) {
    if (!(value >= 0 && math::is_finite(value)))
        throw Error(concat("a shake's ", name, " is ", value, ", and must be finite and not below zero"));
}

} // namespace

float Cameras::Shake::share() const {
    const float left = 1 - age / options.seconds;
    return left * left;
}

void Cameras::shake(float strength, const ShakeOptions& options) {
    require_amount("strength", strength);
    require_amount("seconds", options.seconds);
    require_amount("frequency", options.frequency);
    require_amount("roll", options.roll);
    if (options.seconds == 0) return;
    // So that a call in every frame keeps only one.
    std::erase_if(shakes_, [&](const Shake& old) {
        return old.options.camera == options.camera && old.options.seconds - old.age <= options.seconds &&
               old.strength * old.share() <= strength && old.options.roll * old.share() <= options.roll;
    });
    shakes_.push_back({strength, options});
}

std::optional<CameraView> Cameras::view_of(Entity camera) const {
    const auto found = std::ranges::find(used_, camera);
    if (found == used_.end()) return std::nullopt;
    return views_[static_cast<std::size_t>(found - used_.begin())];
}

void Cameras::apply_shake(Entity camera, float scale, CameraView& seen) const {
    float reach = 0;
    float turn = 0;
    Jolt felt;
    for (const Shake& shake : shakes_) {
        if (shake.options.camera && shake.options.camera != camera) continue;
        const Jolt jolt = jolt_at(seconds_ * static_cast<double>(shake.options.frequency));
        if (shake.strength * shake.share() > reach) {
            reach = shake.strength * shake.share();
            felt.offset = jolt.offset * reach;
        }
        if (shake.options.roll * shake.share() > turn) {
            turn = shake.options.roll * shake.share();
            felt.roll = jolt.roll * turn;
        }
    }
    seen.center += felt.offset * (scale / seen.zoom);
    seen.rotation += felt.roll * scale;
}

void Cameras::age_shakes(float dt) {
    seconds_ += static_cast<double>(dt);
    for (Shake& shake : shakes_) shake.age += dt;
    std::erase_if(shakes_, [](const Shake& shake) { return shake.age >= shake.options.seconds; });
}

} // namespace weft
