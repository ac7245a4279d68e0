#pragma once

#include "common.hpp"

#include <weft/app/app.hpp>
#include <weft/app/loader.hpp>
#include <weft/save/autosave.hpp>

namespace voxels {

/// The player's worlds, each in a save slot of its own. A world is written only to the slot that it was read from
/// whole, or to one that was not there. So neither a new world nor a damaged file ever costs the player anything.
class SavedWorlds {
public:
    static constexpr bool view = true;

    explicit SavedWorlds(weft::SaveSlots slots);

    /// Newest first.
    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
    /// The slot of the simulation's world. Empty until it has one.
    [[nodiscard]] const std::string& current() const { return current_; }
    /// What went wrong last, for the player. Empty if nothing did.
    [[nodiscard]] std::string problem() const;

    /// Puts that world behind the title. If it cannot be read, the present one stays.
    void open(const std::string& name, const World& present, weft::Loader& loader);
    /// The simulation's world is about to be another, which has no slot yet.
    void forget_current();

    /// On a thread of its own, so that it costs no frame.
    void save(const World& world);
    /// False if the world did not reach the disk.
    [[nodiscard]] bool save_and_wait(const World& world);

private:
    void list();
    void report(std::string problem);
    [[nodiscard]] std::string unused_name() const;

    weft::SaveSlots slots_;
    std::vector<std::string> names_;
    std::string current_;
    std::string problem_;
    std::optional<weft::Autosave> writer_;
};

void add_saves(weft::App& app, const std::string& folder, bool opens_the_last);

} // namespace voxels
