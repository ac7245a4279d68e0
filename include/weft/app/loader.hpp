#pragma once

#include <weft/ecs/snapshot.hpp>
#include <weft/save/slots.hpp>

#include <optional>
#include <utility>

namespace weft {

/// How a frame system puts a saved world in place of the simulation's, as a Continue button does: a resource of the
/// view. The change is made in place of the ticks of the next frame, or of this one if a `Controls` system asks. A
/// recording then begins again from that world. While a replay plays, nothing is loaded.
///
///     if (ui.button("Continue")) loader.load(slots, "Autosave", world).value();
class Loader {
public:
    static constexpr bool view = true;

    /// The last call counts.
    void load(Snapshot world) { waiting_ = std::move(world); }
    /// Reads the slot at once, or its backup, and logs what could not be placed. Resources that the save never had
    /// stay as they are in `present`. After a failure the game goes on as it was.
    Result<> load(const SaveSlots& slots, std::string_view slot, const World& present);

    /// The app makes this call.
    [[nodiscard]] std::optional<Snapshot> take() { return std::exchange(waiting_, std::nullopt); }

private:
    std::optional<Snapshot> waiting_;
};

} // namespace weft
