#include "particle_rules.hpp"

#include "particle_step.hpp"

#include <weft/core/text.hpp>

namespace weft::detail {
namespace {

/// Keeps the first broken rule.
struct Inspection {
    std::string fault;

    void require(bool holds, const char* field, float value, const char* rule) {
        if (!holds && fault.empty()) fault = concat(field, " is ", value, ", and must ", rule);
    }
    void finite(const char* field, float value) { require(math::is_finite(value), field, value, "be finite"); }
    void finite(const char* field, float one, float other) {
        finite(field, one);
        finite(field, other);
    }
    void not_negative(const char* field, float value) {
        finite(field, value);
        require(value >= 0, field, value, "not be below zero");
    }
    void positive(const char* field, float value) {
        finite(field, value);
        require(value > 0, field, value, "be above zero");
    }
    void few(const char* field, std::size_t keys) {
        if (keys > max_particle_keys && fault.empty())
            fault = concat(field, " has ", keys, " entries, and may have ", max_particle_keys);
    }
};

} // namespace

std::string fault_in(const ParticleStyle& style) {
    Inspection check;
    check.positive("lifetime", style.lifetime.low);
    check.positive("lifetime", style.lifetime.high);
    check.finite("speed", style.speed.low, style.speed.high);
    check.finite("angle", style.angle.low, style.angle.high);
    check.not_negative("radius", style.radius);
    check.finite("area", style.area.x, style.area.y);
    check.finite("gravity", style.gravity.x, style.gravity.y);
    check.not_negative("drag", style.drag);
    check.few("colors", style.colors.size());
    check.few("sizes", style.sizes.size());
    for (const float size : style.sizes) check.not_negative("one of sizes", size);
    check.not_negative("scale", style.scale.low);
    check.not_negative("scale", style.scale.high);
    check.positive("aspect", style.aspect);
    check.finite("rotation", style.rotation.low, style.rotation.high);
    check.finite("spin", style.spin.low, style.spin.high);
    check.not_negative("streak", style.streak);
    check.finite("order", style.order);
    return check.fault;
}

std::string fault_in(const ParticleEmitter& emitter) {
    Inspection check;
    check.not_negative("rate", emitter.rate);
    check.not_negative("max_particles", static_cast<float>(emitter.max_particles));
    for (const ParticleBurst& burst : emitter.bursts) {
        check.not_negative("a burst's count", static_cast<float>(burst.count));
        check.not_negative("a burst's time", burst.time);
        check.not_negative("a burst's every", burst.every);
    }
    return check.fault;
}

} // namespace weft::detail
