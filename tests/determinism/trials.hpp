#pragma once

#include "recording.hpp"

namespace determinism {

/// Runs the scene in every way that must give its recorded hashes, and returns a few words on what was seen.
/// Throws `weft::Error`, naming the way and the first bad tick.
[[nodiscard]] std::string check(const Scene& scene, const Setup& setup);

/// Saves the world as it is after `tick` ticks, whatever its hash.
void save_at(const Scene& scene, const Setup& setup, weft::Tick tick, const std::filesystem::path& file);

} // namespace determinism
