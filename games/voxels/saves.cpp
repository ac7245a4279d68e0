#include "saves.hpp"

#include "player.hpp"
#include "view.hpp"

#include <weft/core/log.hpp>

namespace voxels {
namespace {

constexpr float seconds_between_saves = 30;

class Keeper {
public:
    explicit Keeper(bool opens_the_last) : opens_the_last_(opens_the_last) {}

    void update(const World& world, const Voxels& land, const AppControl& app, const FrameTime& frame,
                SavedWorlds& worlds, weft::Loader& loader) {
        // A world that has already run came from --load.
        if (std::exchange(opens_the_last_, false) && world.resource<Time>().tick == 0 && !worlds.names().empty())
            worlds.open(std::string(worlds.names().front()), world, loader);
        if (!playing(world)) return;
        // The tools' timeline can go back to the world before, which must not take this one's slot.
        if (std::exchange(terrain_, land.terrain()) != land.terrain() && slot_ == worlds.current() && !slot_.empty())
            worlds.forget_current();
        slot_ = worlds.current();
        unsaved_ += frame.dt;
        if (unsaved_ < seconds_between_saves && !(app.paused && unsaved_ > 0)) return;
        unsaved_ = 0;
        worlds.save(world);
    }

    static void on_destroy(const World& world, SavedWorlds& worlds) {
        // A failure is logged.
        if (playing(world)) static_cast<void>(worlds.save_and_wait(world));
    }

private:
    static bool playing(const World& world) { return world.resource<State<Screen>>().current == Screen::Playing; }

    bool opens_the_last_;
    float unsaved_ = 0; ///< Seconds of play.
    // As they were in the last frame of play.
    voxel::Terrain terrain_;
    std::string slot_;
};

} // namespace

SavedWorlds::SavedWorlds(weft::SaveSlots slots) : slots_(std::move(slots)) {
    list();
}

std::string SavedWorlds::problem() const {
    const weft::Result<> written = writer_ ? writer_->status() : weft::Result<>();
    return written ? problem_ : concat(current_, " could not be saved.\n", written.error().what());
}

void SavedWorlds::open(const std::string& name, const World& present, weft::Loader& loader) {
    World saved;
    saved.restore(present.snapshot());
    const auto loaded = slots_.load(name, saved, {.keep_other_resources = true});
    if (!loaded || saved.query<With<Player>>().count() != 1) {
        report(concat(name, " cannot be opened, and is left as it is.\n",
                      loaded ? "It has no player." : loaded.error().what()));
        return;
    }
    forget_current();
    if (loaded->empty())
        current_ = name;
    else
        report(concat(name, " cannot be opened whole, and is left as it is. What could be read goes on as ",
                      unused_name(), ".\n", *loaded));
    saved.resource<State<Screen>>() = {.current = Screen::Title};
    loader.load(saved.snapshot());
}

void SavedWorlds::forget_current() {
    writer_.reset();
    current_.clear();
    problem_.clear();
}

void SavedWorlds::save(const World& world) {
    if (slots_.folder().empty()) return;
    if (!writer_) {
        const std::string name = current_.empty() ? unused_name() : current_;
        const weft::Result<std::filesystem::path> file = slots_.prepare(name);
        if (!file) {
            report(concat("The world could not be saved.\n", file.error().what()));
            return;
        }
        writer_.emplace(*file);
        current_ = name;
        problem_.clear();
    }
    writer_->save(world);
}

bool SavedWorlds::save_and_wait(const World& world) {
    save(world);
    const bool written = slots_.folder().empty() || (writer_ && writer_->wait());
    if (written) list();
    return written;
}

void SavedWorlds::list() {
    const weft::Result<std::vector<weft::SlotInfo>> slots = slots_.list();
    if (!slots) {
        report(concat("The saved worlds cannot be listed.\n", slots.error().what()));
        return;
    }
    names_.clear();
    for (const weft::SlotInfo& slot : *slots) names_.push_back(slot.name);
}

void SavedWorlds::report(std::string problem) {
    weft::log::error(problem);
    problem_ = std::move(problem);
}

std::string SavedWorlds::unused_name() const {
    for (int number = 1;; ++number)
        if (std::string name = concat("World ", number); !slots_.has(name)) return name;
}

void add_saves(weft::App& app, const std::string& folder, bool opens_the_last) {
    const AppControl& control = app.view().resource<AppControl>();
    const bool enabled = !control.replaying && !control.monkey && (!control.headless || !folder.empty());
    app.view().insert_resource(SavedWorlds(weft::SaveSlots(title, {.enabled = enabled, .folder = folder})));
    app.add_system(Phase::Controls, Keeper(opens_the_last));
}

} // namespace voxels
