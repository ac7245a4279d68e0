// Keeps the whole world in a save slot, so a game goes on from the very tick at which it was left. A run that is
// online leaves the slot alone: a client has only a part of the world, and a server has --save and --load.

#include "journey.hpp"
#include "view.hpp"

#include <weft/app/loader.hpp>
#include <weft/save/autosave.hpp>
#include <weft/save/slots.hpp>

namespace dungeon {
namespace {

constexpr std::string_view slot = "game";

class Keeper {
public:
    explicit Keeper(weft::SaveSlots slots) : slots_(std::move(slots)) {}

    void start(SavedGame& saved) const { saved.exists = slots_.has(slot); }

    void update(EventReader<Milestone> milestones, const World& world, const Online& online, SavedGame& saved,
                weft::Loader& loader) {
        offline_ = !online.in_match();
        saved.exists = saved.exists && offline_;

        // An action starts the game too. A stray click must not lead to a new one, which would replace the save.
        const bool at_title = world.resource<State<Screen>>().current == Screen::Title;
        if (std::exchange(was_at_title_, at_title) && !at_title)
            saved.wants_load = !std::exchange(saved.chosen, false) && saved.exists;

        if (std::exchange(saved.wants_save, false) || !milestones.empty()) saved.exists = keep(world) || saved.exists;
        if (!std::exchange(saved.wants_load, false)) return;
        writer_.reset(); // Waits for it.
        const weft::Result<> loaded = loader.load(slots_, slot, world);
        saved.problem = loaded ? "" : "The saved game is damaged, and cannot be continued.";
        if (!loaded) weft::log::error(loaded.error().what());
    }

    void on_destroy(const World& world) { keep(world); }

private:
    /// A game that is won stays saved as it was before.
    bool keep(const World& world) {
        const bool playing = world.resource<State<Screen>>().current == Screen::Playing;
        if (!offline_ || !playing || world.resource<Party>().won || slots_.folder().empty()) return false;
        if (!writer_) {
            const weft::Result<std::filesystem::path> file = slots_.prepare(slot);
            if (!file) {
                weft::log::error(file.error().what());
                return false;
            }
            writer_.emplace(*file);
        }
        writer_->save(world);
        return true;
    }

    weft::SaveSlots slots_;
    bool offline_ = false; ///< In the last frame. A dedicated server has none.
    bool was_at_title_ = false;
    std::optional<weft::Autosave> writer_; ///< On a thread of its own, so that a shrine never costs a frame.
};

} // namespace

void add_saves(weft::App& app, const std::string& folder, bool enabled) {
    const weft::AppControl& control = app.view().resource<weft::AppControl>();
    enabled = enabled && !control.replaying && (!control.headless || !folder.empty());
    app.view().insert_resource(SavedGame{});
    // After the menus, so that what is saved is the world that the player paused.
    app.add_system(Phase::Draw, Keeper(weft::SaveSlots(title, {.enabled = enabled, .folder = folder})));
}

} // namespace dungeon
