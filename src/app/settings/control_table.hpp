#pragma once

#include "control_parts.hpp"

#include <weft/app/settings.hpp>

namespace weft::detail {

struct ControlCell {
    ActionId action;
    int player = 0;
    std::size_t direction = 0;
    DeviceKind device = DeviceKind::Keyboard;
    std::size_t slot = 0; ///< Among the action's controls on that device.

    friend bool operator==(const ControlCell&, const ControlCell&) = default;
};

/// The players' controls as the settings screen shows them: a row for each direction of an action, and a column for
/// each of its controls.
class ControlTable {
public:
    ControlTable(UserSettings& settings, const Bindings& bindings)
        : settings_(&settings), actions_(bindings.actions()) {}

    /// Those who have a row, in order.
    [[nodiscard]] std::vector<int> players() const;
    /// The first cell of each row, in the order of the game's enum.
    [[nodiscard]] std::vector<ControlCell> rows(int player) const;
    /// How many of the row's cells on that device are in use.
    [[nodiscard]] std::size_t slots(const ControlCell& cell) const;
    /// "Jump", "Move left".
    [[nodiscard]] std::string row_label(const ControlCell& cell) const;
    [[nodiscard]] std::optional<Control> input_at(const ControlCell& cell) const;
    /// Whether the game gives this row something on this device, and the player has left it nothing.
    [[nodiscard]] bool is_stranded(ControlCell cell) const;

    [[nodiscard]] bool fits(const ControlCell& cell, const Control& input) const;
    /// Any other cell that had the input gets what this one had. Returns what became of those, in sentences.
    std::string assign(ControlCell cell, const Control& input);
    void clear(const ControlCell& cell);

private:
    [[nodiscard]] std::size_t directions(const ControlCell& cell) const;
    [[nodiscard]] bool has_by_default(const ControlCell& cell, const Control& input) const;
    [[nodiscard]] std::vector<ControlCell> rivals_of(const ControlCell& cell, const Control& input) const;
    void put(const ControlCell& cell, const Control& input);

    UserSettings* settings_;
    std::vector<std::pair<ActionId, int>> actions_;
};

} // namespace weft::detail
