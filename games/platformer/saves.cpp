// Keeps `Progress` in a save slot. Only that is saved, and not the whole world, so a save outlasts edits to the levels.
// It comes back as a message, so a replay of a continued game needs no save.

#include "journey.hpp"
#include "view.hpp"

#include <weft/save/autosave.hpp>
#include <weft/save/slots.hpp>

namespace platformer {
namespace {

constexpr std::string_view slot = "progress";

class Keeper {
public:
    explicit Keeper(weft::SaveSlots slots) : slots_(std::move(slots)) {}

    void start(weft::Messages& messages) const {
        if (!slots_.has(slot)) return;
        weft::World saved;
        if (const auto loaded = slots_.load(slot, saved); !loaded)
            weft::log::warning(loaded.error().what());
        else if (const Progress* progress = saved.try_resource<Progress>())
            messages.send(Recall{*progress});
    }

    void update(EventReader<Milestone> milestones, const Progress& progress) {
        if (!milestones.empty()) keep(progress);
    }

    void on_destroy(const Progress& progress) { keep(progress); }

private:
    void keep(const Progress& progress) {
        if (progress.ticks == 0) return;
        if (!writer_) {
            const weft::Result<std::filesystem::path> file = slots_.prepare(slot);
            if (!file) {
                weft::log::error(file.error().what());
                return;
            }
            writer_.emplace(*file);
        }
        weft::World saved;
        saved.insert_resource(progress);
        writer_->save(saved);
    }

    weft::SaveSlots slots_;
    std::optional<weft::Autosave> writer_; ///< On a thread of its own, so that a checkpoint never costs a frame.
};

} // namespace

void add_saves(weft::App& app, const std::string& folder) {
    const weft::AppControl& control = app.view().resource<weft::AppControl>();
    const bool enabled = !control.replaying && (!control.headless || !folder.empty());
    app.add_system(Phase::Frame, Keeper(weft::SaveSlots(title, {.enabled = enabled, .folder = folder})));
}

} // namespace platformer
