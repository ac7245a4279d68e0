#include "control_table.hpp"

#include <weft/core/text.hpp>

#include <algorithm>
#include <array>

namespace weft::detail {
namespace {

/// The place of the cell's control, or the size of `controls` if its slot is free.
std::size_t index_of_slot(std::span<const Control> controls, const ControlCell& cell) {
    std::size_t slot = 0;
    for (std::size_t index = 0; index < controls.size(); ++index)
        if (device_of(controls[index]) == cell.device && slot++ == cell.slot) return index;
    return controls.size();
}

} // namespace

std::size_t ControlTable::directions(const ControlCell& cell) const {
    const std::span<const Control> defaults = settings_->default_controls(cell.action, cell.player);
    std::size_t most = defaults.empty() ? 1 : 0;
    for (const Control& control : defaults) {
        if (control == Control(Mouse::Position)) return 0;
        most = std::max(most, directions_of(control));
    }
    for (const Control& control : settings_->controls(cell.action, cell.player))
        most = std::max(most, directions_of(control));
    return most;
}

std::vector<int> ControlTable::players() const {
    std::vector<int> players;
    for (const auto& [action, player] : actions_)
        if (directions({action, player}) > 0 && std::ranges::count(players, player) == 0) players.push_back(player);
    std::ranges::sort(players);
    return players;
}

std::vector<ControlCell> ControlTable::rows(int player) const {
    std::vector<ControlCell> rows;
    for (const auto& [action, owner] : actions_)
        for (std::size_t way = 0; owner == player && way < directions({action, player}); ++way)
            rows.push_back({action, player, way});
    std::ranges::sort(rows, {}, [](const ControlCell& row) { return std::pair(row.action.index(), row.direction); });
    return rows;
}

std::size_t ControlTable::slots(const ControlCell& cell) const {
    return static_cast<std::size_t>(
        std::ranges::count(settings_->controls(cell.action, cell.player), std::optional(cell.device), device_of));
}

std::string ControlTable::row_label(const ControlCell& cell) const {
    constexpr std::array<std::string_view, 4> ways{" left", " right", " up", " down"};
    std::string name = spaced_name(cell.action.name());
    if (directions(cell) == 1) return name;
    std::size_t way = cell.direction;
    if (directions(cell) == 2) {
        // An axis has no name for its ends, but the game's own choice of controls shows whether it is upright.
        const auto is_default = [&](const Control& input) { return has_by_default(cell, input); };
        const std::array<Control, 5> upward{Key::Up, Key::W, PadButton::Up,
                                            Analog{PadAxis::LeftY, Analog::Range::Negative},
                                            Analog{PadAxis::RightY, Analog::Range::Negative}};
        const std::array<Control, 5> downward{Key::Down, Key::S, PadButton::Down,
                                              Analog{PadAxis::LeftY, Analog::Range::Positive},
                                              Analog{PadAxis::RightY, Analog::Range::Positive}};
        if (std::ranges::any_of(upward, is_default)) way = 2;
        if (std::ranges::any_of(downward, is_default)) way = 3;
    }
    return concat(name, ways.at(way));
}

std::optional<Control> ControlTable::input_at(const ControlCell& cell) const {
    const std::span<const Control> controls = settings_->controls(cell.action, cell.player);
    const std::size_t index = index_of_slot(controls, cell);
    return index == controls.size() ? std::nullopt : input_of(controls[index], cell.direction, directions(cell));
}

bool ControlTable::is_stranded(ControlCell cell) const {
    const auto works_row = [&](const Control& control) {
        return device_of(control) == cell.device && input_of(control, cell.direction, directions(cell));
    };
    return std::ranges::any_of(settings_->default_controls(cell.action, cell.player), works_row) &&
           std::ranges::none_of(settings_->controls(cell.action, cell.player), works_row);
}

bool ControlTable::has_by_default(const ControlCell& cell, const Control& input) const {
    return std::ranges::any_of(settings_->default_controls(cell.action, cell.player), [&](const Control& control) {
        const std::optional<Control> own = input_of(control, cell.direction, directions(cell));
        return own && same_input(*own, input);
    });
}

bool ControlTable::fits(const ControlCell& cell, const Control& input) const {
    return device_of(input) == cell.device && input_fits(input, cell.direction, directions(cell));
}

std::vector<ControlCell> ControlTable::rivals_of(const ControlCell& cell, const Control& input) const {
    std::vector<ControlCell> rivals;
    for (const int player : players()) {
        // Players share the keyboard, but have a pad each.
        if (cell.device == DeviceKind::Pad && player != cell.player) continue;
        for (ControlCell other : rows(player)) {
            other.device = cell.device;
            const bool same_action = other.action == cell.action && player == cell.player;
            // The game itself gives this input to both.
            if (!same_action && has_by_default(cell, input) && has_by_default(other, input)) continue;
            for (; other.slot < slots(other); ++other.slot)
                if (const auto held = input_at(other); other != cell && held && same_input(*held, input))
                    rivals.push_back(other);
        }
    }
    return rivals;
}

void ControlTable::put(const ControlCell& cell, const Control& input) {
    const std::span<const Control> before = settings_->controls(cell.action, cell.player);
    std::vector<Control> controls(before.begin(), before.end());
    const std::size_t index = index_of_slot(controls, cell);
    if (index == controls.size()) controls.emplace_back(no_key);
    controls[index] = with_input(controls[index], input, cell.direction, directions(cell));
    std::erase_if(controls, is_blank);
    settings_->rebind(cell.action, std::move(controls), cell.player);
}

void ControlTable::clear(const ControlCell& cell) {
    if (input_at(cell)) put(cell, no_key);
}

std::string ControlTable::assign(ControlCell cell, const Control& input) {
    cell.slot = std::min(cell.slot, slots(cell));
    const auto along = [&](std::size_t way) {
        return ControlCell{cell.action, cell.player, way, cell.device, cell.slot};
    };
    std::array<std::optional<Control>, 4> before;
    std::array<std::optional<Control>, 4> after;
    for (std::size_t way = 0; way < directions(cell); ++way) before[way] = input_at(along(way));
    put(cell, input);
    for (std::size_t way = 0; way < directions(cell); ++way) after[way] = input_at(along(way));

    // All are found before any is changed, since emptying one moves those after it.
    std::vector<std::pair<ControlCell, std::optional<Control>>> swaps;
    for (std::size_t way = 0; way < after.size(); ++way) {
        if (!after[way] || after[way] == before[way]) continue;
        const bool freed = before[way] && rivals_of(along(way), *before[way]).empty();
        for (const ControlCell& rival : rivals_of(along(way), *after[way])) {
            const auto same_slot = [&](const auto& swap) {
                return swap.first.action == rival.action && swap.first.player == rival.player &&
                       swap.first.slot == rival.slot;
            };
            if (std::ranges::any_of(swaps, same_slot)) continue;
            // A stick and a button cannot change places in a row with several directions.
            const bool alike = freed && (directions(rival) == 1 || std::holds_alternative<Analog>(*before[way]) ==
                                                                       std::holds_alternative<Analog>(*after[way]));
            swaps.emplace_back(rival, alike && fits(rival, *before[way]) ? before[way] : std::nullopt);
        }
    }
    std::ranges::sort(swaps, std::greater(), [](const auto& swap) { return swap.first.slot; });

    std::string news;
    for (const auto& [rival, replacement] : swaps) {
        const std::string owner = rival.player == cell.player ? "" : concat("Player ", rival.player + 1, "'s ");
        const std::string lost = input_label(input_at(rival).value_or(input));
        news += concat(news.empty() ? "" : " ", owner, row_label(rival),
                       replacement ? concat(" had ", lost, ", and now has ", input_label(*replacement), '.')
                                   : concat(" no longer has ", lost, '.'));
        put(rival, replacement.value_or(no_key));
    }
    return news;
}

} // namespace weft::detail
