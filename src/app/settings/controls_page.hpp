#pragma once

#include "control_table.hpp"

#include <weft/ui/ui.hpp>

namespace weft::detail {

/// The settings screen's table of one player's controls, and the wait for a new one.
class ControlsPage {
public:
    explicit ControlsPage(const std::vector<DeviceButton>& reserved);

    /// `height` is that of the rows, which scroll.
    void show(Ui& ui, ControlTable& table, Bindings& bindings, int player, float height);
    /// Shows the prompt and acts on the answer, if a cell is waiting for one.
    void listen(Ui& ui, ControlTable& table, Bindings& bindings, Vec2 pointer, float dt);
    void cancel(Bindings& bindings);

    /// What the last change did to other rows.
    std::string news;

private:
    void show_row(Ui& ui, ControlTable& table, Bindings& bindings, ControlCell cell,
                  std::span<const std::size_t> columns);
    void show_prompt(Ui& ui, const ControlTable& table) const;
    void hear(const Ui& ui, ControlTable& table, Bindings& bindings, const Control& input, Vec2 pointer);

    std::vector<Control> reserved_;
    std::optional<ControlCell> waiting_;
    float seconds_left_ = 0;
    std::string refusal_;
};

/// For a row that has lost its last control, and for a refusal. It can be read on dark panels and on pale ones.
inline constexpr Color warning_color = Color::from_hex(0xf0803c);

} // namespace weft::detail
