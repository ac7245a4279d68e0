#include "trials.hpp"

#include <weft/assets/files.hpp>
#include <weft/core/text.hpp>
#include <weft/save/save_file.hpp>
#include <weft/sim/history.hpp>
#include <weft/sim/recording.hpp>

namespace determinism {
namespace {

using weft::concat, weft::Tick;

/// A simulation that is held to a recording at every step.
class Run {
public:
    Run(const Scene& scene, const Setup& setup, const Recording& recording)
        : scene_(&scene), setup_(&setup), recording_(&recording), simulation_(make_simulation(scene, setup)) {}

    [[nodiscard]] Tick ticks() const { return simulation_->ticks(); }
    [[nodiscard]] bool finished() const { return ticks() >= scene_->ticks; }

    void start() {
        simulation_->start();
        verify();
    }

    void advance(Tick count) {
        for (; count > 0 && !finished(); --count) {
            simulation_->tick(recording_->inputs[ticks()]).value();
            verify();
        }
    }

    void finish() { advance(scene_->ticks); }

    /// Runs into a future that never happens, with other input, dice and entities, and comes back.
    void roll_back(Tick depth) {
        const weft::Snapshot before = simulation_->snapshot();
        way_ = concat("after a rollback to tick ", ticks());
        simulation_->world().resource<weft::Random>().next();
        simulation_->world().spawn();
        for (Tick wrong = 0; wrong < depth; ++wrong) {
            simulation_->tick(recording_->inputs[(ticks() + scene_->ticks / 2) % scene_->ticks]).value();
            // This leaves the hashes of the wrong future in the world's caches.
            [[maybe_unused]] const weft::Hash hash = simulation_->world().hash();
        }
        simulation_->restore(before);
        verify();
    }

    /// Runs to the end under a history with room for few snapshots, and then seeks to and fro.
    void rewind() {
        weft::History history(*simulation_, {.budget = std::size_t{1} << 20U});
        while (!finished()) history.tick(recording_->inputs[ticks()]).value();
        for (const Tick ninths : {8U, 2U, 5U, 0U, 9U}) {
            way_ = concat("after a seek from tick ", ticks());
            history.seek(scene_->ticks * ninths / 9).value();
            verify();
        }
    }

    void save_and_load(weft::SaveFormat format) {
        load(weft::world_to_bytes(simulation_->world(), format).value(),
             concat(format == weft::SaveFormat::Json ? "the JSON" : "the binary", " save of tick ", ticks()), ticks());
    }

    /// Goes on in a new simulation, which has none of this one's history.
    void load(std::span<const std::byte> save, const std::string& name, Tick tick) {
        weft::World loaded;
        if (const auto report = weft::world_from_bytes(loaded, save, {.strict = true, .name = name}); !report)
            throw weft::Error(report.error());
        simulation_ = make_simulation(*scene_, *setup_);
        simulation_->load(loaded.snapshot());
        if (ticks() != tick) throw weft::Error(concat(name, " holds tick ", ticks(), ", not tick ", tick));
        way_ = concat("after loading ", name);
        verify();
    }

private:
    void verify() const {
        const weft::Hash hash = simulation_->world().hash();
        const weft::Hash recorded = recording_->hashes.at(ticks());
        if (hash == recorded) return;
        throw weft::Error(concat("first differs at tick ", ticks(), ", ", way_, ": the hash is ", weft::to_hex(hash),
                                 ", and ", weft::to_hex(recorded), " is recorded"));
    }

    const Scene* scene_;
    const Setup* setup_;
    const Recording* recording_;
    std::unique_ptr<weft::Simulation> simulation_;
    std::string way_ = "in an unbroken run";
};

void run_unbroken(Run run) {
    run.start();
    run.finish();
}

void run_interrupted(Run run) {
    constexpr Tick stretch = 7;
    run.start();
    for (Tick lap = 1; !run.finished(); ++lap) {
        run.advance(stretch);
        if (lap % 5 == 0)
            run.save_and_load(lap % 2 == 0 ? weft::SaveFormat::Json : weft::SaveFormat::Binary);
        else
            run.roll_back(lap % 5);
    }
}

void play_replay(const Scene& scene, const Setup& setup) {
    const std::filesystem::path file = replay_of(scene, setup);
    const auto simulation = make_simulation(scene, setup);
    auto player = weft::ReplayPlayer::begin(*simulation, weft::load_replay(file).value(),
                                            {.name = std::string(scene.name)}, file.filename().string())
                      .value();
    // A replay from another compiler must not seem to come from other rules.
    if (!player.differences().empty())
        throw weft::Error(concat(file.filename().string(), " differs: ", player.differences().front()));
    while (!player.finished()) player.tick().value();
}

/// A busy machine can keep the workers waiting through a whole run, so it has several chances.
std::string prove_overlap(const Scene& scene, const Setup& setup, const Recording& recording) {
    constexpr int chances = 50;
    std::uint64_t systems = 0;
    std::uint64_t rows = 0;
    for (int chance = 0; chance < chances; ++chance) {
        systems += Busy::take_overlaps(Work::Systems);
        rows += Busy::take_overlaps(Work::Rows);
        if (systems > 0 && rows > 0) return concat("; systems overlapped ", systems, " times, and rows ", rows);
        run_unbroken({scene, setup, recording});
    }
    throw weft::Error(concat("the threads are not used: systems overlapped ", systems, " times, and rows ", rows));
}

} // namespace

std::string check(const Scene& scene, const Setup& setup) {
    const Recording recording = read_recording(scene, setup);
    for (const Work work : {Work::Systems, Work::Rows}) Busy::take_overlaps(work);
    run_unbroken({scene, setup, recording});
    run_interrupted({scene, setup, recording});
    Run(scene, setup, recording).rewind();
    for (const std::filesystem::path& file : saves_of(scene, setup)) {
        Run run(scene, setup, recording);
        run.load(weft::read_file(file).value(), file.filename().string(), saved_tick(scene));
        run.finish();
    }
    if (scene.play != nullptr) play_replay(scene, setup);
    return concat("tick ", scene.ticks, " hash ", weft::to_hex(recording.hashes.back()),
                  scene.must_overlap && setup.threads > 1 ? prove_overlap(scene, setup, recording) : "");
}

void save_at(const Scene& scene, const Setup& setup, Tick tick, const std::filesystem::path& file) {
    if (tick > scene.ticks) throw weft::Error(concat("it has only ", scene.ticks, " ticks"));
    const Recording recording = read_recording(scene, setup);
    const auto simulation = make_simulation(scene, setup);
    simulation->start();
    while (simulation->ticks() < tick) simulation->tick(recording.inputs[simulation->ticks()]).value();
    weft::save_world(simulation->world(), file).value();
}

} // namespace determinism
