#pragma once

#include <weft/scene/particle_emitter.hpp>

#include <string>

namespace weft::detail {

// Each says what is wrong, starting with the field's name, or is empty.

[[nodiscard]] std::string fault_in(const ParticleStyle& style);
/// Leaves the style out.
[[nodiscard]] std::string fault_in(const ParticleEmitter& emitter);

} // namespace weft::detail
