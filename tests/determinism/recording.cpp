#include "recording.hpp"

#include <weft/assets/files.hpp>
#include <weft/core/text.hpp>
#include <weft/save/save_file.hpp>
#include <weft/sim/recording.hpp>

#include <charconv>

namespace determinism {
namespace {

using weft::concat;

constexpr std::uint64_t seed = 2718;

std::filesystem::path file_of(const Scene& scene, const Setup& setup, std::string_view ending) {
    return setup.folder / concat(scene.name, ending);
}

std::string line_for(weft::Tick tick, weft::Hash hash) {
    return concat("tick ", tick, " hash ", weft::to_hex(hash), '\n');
}

std::vector<weft::Hash> read_hashes(const std::filesystem::path& file) {
    const std::vector<std::byte> bytes = weft::read_file(file).value();
    std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    std::vector<weft::Hash> hashes;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, line_for(hashes.size(), 0).size());
        weft::Hash hash = 0;
        std::from_chars(line.data() + (line.rfind(' ') + 1), line.data() + line.size(), hash, 16);
        if (line != line_for(hashes.size(), hash))
            throw weft::Error(concat(file.string(), ':', hashes.size() + 1, ": expected 'tick ", hashes.size(),
                                     " hash' and 16 hex digits"));
        hashes.push_back(hash);
        text.remove_prefix(line.size());
    }
    return hashes;
}

} // namespace

std::unique_ptr<weft::Simulation> make_simulation(const Scene& scene, const Setup& setup) {
    auto simulation =
        std::make_unique<weft::Simulation>(weft::SimulationOptions{.seed = seed, .threads = setup.threads});
    simulation->assets().add_root(WEFT_SCENE_ASSETS);
    scene.build(*simulation);
    return simulation;
}

std::filesystem::path replay_of(const Scene& scene, const Setup& setup) {
    return file_of(scene, setup, ".replay");
}

std::vector<std::filesystem::path> saves_of(const Scene& scene, const Setup& setup) {
    if (!scene.keeps_saves) return {};
    return {file_of(scene, setup, ".save"), file_of(scene, setup, ".json")};
}

weft::Tick saved_tick(const Scene& scene) {
    return scene.ticks / 2;
}

void record(const Scene& scene, const Setup& setup) {
    const auto simulation = make_simulation(scene, setup);
    const weft::World& world = simulation->world();
    weft::ReplayRecorder recorder(*simulation, {.name = std::string(scene.name)});
    std::string hashes = line_for(0, world.hash());
    weft::TickInput input;
    while (simulation->ticks() < scene.ticks) {
        if (scene.play != nullptr) scene.play(*simulation);
        simulation->take_input(input);
        recorder.tick(input).value();
        hashes += line_for(simulation->ticks(), world.hash());
        if (simulation->ticks() != saved_tick(scene)) continue;
        for (const std::filesystem::path& file : saves_of(scene, setup))
            weft::write_file(file, weft::world_to_bytes(world, weft::format_for(file)).value()).value();
    }
    weft::write_file(file_of(scene, setup, ".hashes"), std::as_bytes(std::span(hashes))).value();
    if (scene.play != nullptr) weft::save_replay(recorder.replay(), replay_of(scene, setup)).value();
}

Recording read_recording(const Scene& scene, const Setup& setup) {
    Recording recording{std::vector<weft::TickInput>(scene.ticks), read_hashes(file_of(scene, setup, ".hashes"))};
    if (scene.play != nullptr) recording.inputs = weft::load_replay(replay_of(scene, setup)).value().inputs;
    if (recording.inputs.size() != scene.ticks || recording.hashes.size() != scene.ticks + 1)
        throw weft::Error(concat("the scene has ", scene.ticks, " ticks, and its recording has another length"));
    return recording;
}

} // namespace determinism
