#pragma once

// The committed files of a scene. Whatever fails throws `weft::Error`.

#include "scene.hpp"

#include <filesystem>

namespace determinism {

struct Setup {
    std::filesystem::path folder; ///< Holds the recordings.
    unsigned threads = 1;
};

struct Recording {
    std::vector<weft::TickInput> inputs;
    std::vector<weft::Hash> hashes; ///< At the start, and after each input.
};

/// Built, but not started.
[[nodiscard]] std::unique_ptr<weft::Simulation> make_simulation(const Scene& scene, const Setup& setup);

[[nodiscard]] std::filesystem::path replay_of(const Scene& scene, const Setup& setup);
/// The files that hold the world at `saved_tick`, if the scene keeps any.
[[nodiscard]] std::vector<std::filesystem::path> saves_of(const Scene& scene, const Setup& setup);
[[nodiscard]] weft::Tick saved_tick(const Scene& scene);

/// Runs the scene, and replaces its files.
void record(const Scene& scene, const Setup& setup);
[[nodiscard]] Recording read_recording(const Scene& scene, const Setup& setup);

} // namespace determinism
