#include "controls_page.hpp"

#include <weft/core/text.hpp>

#include <algorithm>

namespace weft::detail {
namespace {

/// So that someone who has only a pad or a mouse is never stuck at the prompt.
constexpr float seconds_to_answer = 6;
constexpr std::array both_devices{DeviceKind::Keyboard, DeviceKind::Pad};

float small_text(Ui& ui) {
    return math::round(0.8F * ui.theme().text_size);
}

Length row_label_width(Ui& ui) {
    return 6.2F * ui.theme().text_size;
}

} // namespace

ControlsPage::ControlsPage(const std::vector<DeviceButton>& reserved) : reserved_{Key::F1, Key::F11, PadButton::Guide} {
    for (const DeviceButton& button : reserved) std::visit([&](auto held) { reserved_.emplace_back(held); }, button);
}

void ControlsPage::show(Ui& ui, ControlTable& table, Bindings& bindings, int player, float height) {
    const std::vector<ControlCell> rows = table.rows(player);
    std::array<std::size_t, 2> columns{2, 2};
    for (ControlCell cell : rows) {
        for (std::size_t device = 0; device < columns.size(); ++device) {
            cell.device = both_devices[device];
            columns[device] = std::max(columns[device], table.slots(cell));
        }
    }

    const auto area = ui.scroll_area(concat("controls of ", player), {.width = grow(), .height = height});
    {
        const auto heading = ui.row({.width = grow()});
        ui.label("", {.width = row_label_width(ui)});
        for (std::size_t device = 0; device < columns.size(); ++device)
            ui.label(both_devices[device] == DeviceKind::Pad ? "Gamepad" : "Keyboard and mouse",
                     {.color = ui.theme().text_muted,
                      .size = small_text(ui),
                      .width = grow(static_cast<float>(columns[device])),
                      .align = Align::Center,
                      .overflow = Overflow::Cut});
    }
    for (const ControlCell& row : rows) show_row(ui, table, bindings, row, columns);
}

void ControlsPage::show_row(Ui& ui, ControlTable& table, Bindings& bindings, ControlCell cell,
                            std::span<const std::size_t> columns) {
    const std::string label = table.row_label(cell);
    const auto scope = ui.scope(label);
    const auto row = ui.row({.width = grow()});
    const bool stranded = std::ranges::any_of(both_devices, [&](DeviceKind device) {
        return table.is_stranded({cell.action, cell.player, cell.direction, device});
    });
    ui.label(label, {.color = stranded ? warning_color : ui.theme().text,
                     .width = row_label_width(ui),
                     .align = Align::Start,
                     .overflow = Overflow::Cut});

    for (std::size_t device = 0; device < columns.size(); ++device) {
        cell.device = both_devices[device];
        for (cell.slot = 0; cell.slot < columns[device]; ++cell.slot) {
            const std::optional<Control> input = table.input_at(cell);
            const std::string id = concat(cell.device == DeviceKind::Pad ? "pad " : "key ", cell.slot + 1);
            if (!ui.button(
                    input ? input_label(*input) : "–",
                    {.id = id, .size = small_text(ui), .width = grow(), .compact = true, .selected = waiting_ == cell}))
                continue;
            waiting_ = cell;
            seconds_left_ = seconds_to_answer;
            refusal_.clear();
            news.clear();
            bindings.start_capture();
        }
    }
}

void ControlsPage::listen(Ui& ui, ControlTable& table, Bindings& bindings, Vec2 pointer, float dt) {
    if (!waiting_) return;
    seconds_left_ -= dt;
    if (const std::optional<Control> input = bindings.take_captured())
        hear(ui, table, bindings, *input, pointer);
    else if (seconds_left_ <= 0 || !bindings.capturing())
        cancel(bindings);
    if (waiting_) show_prompt(ui, table);
}

void ControlsPage::cancel(Bindings& bindings) {
    if (std::exchange(waiting_, std::nullopt)) bindings.cancel_capture();
}

void ControlsPage::hear(const Ui& ui, ControlTable& table, Bindings& bindings, const Control& input, Vec2 pointer) {
    // The capture takes clicks before the GUI sees them.
    const auto clicked = [&](std::string_view id) {
        const std::optional<Rect> button = ui.find(id);
        return input == Control(MouseButton::Left) && button && button->contains(pointer);
    };
    const auto is = [&](const Control& other) { return input == other; };
    const bool for_pad = waiting_->device == DeviceKind::Pad;

    refusal_.clear();
    if (is(Key::Escape) || is(PadButton::Start) || clicked("cancel capture") || (!for_pad && is(PadButton::East))) {
        news.clear();
    } else if (is(Key::Delete) || is(PadButton::Back) || clicked("clear control")) {
        table.clear(*waiting_);
    } else if (device_of(input) != waiting_->device) {
        refusal_ = for_pad ? "This column is for the gamepad." : "This column is for keys and the mouse.";
    } else if (std::ranges::any_of(reserved_, is)) {
        refusal_ = concat("The game needs ", input_label(input), " for something else.");
    } else if (!table.fits(*waiting_, input)) {
        refusal_ = "Press a button, or push a stick that way.";
    } else {
        news = table.assign(*waiting_, input);
    }

    if (refusal_.empty()) {
        waiting_.reset();
    } else {
        seconds_left_ = seconds_to_answer;
        bindings.start_capture();
    }
}

void ControlsPage::show_prompt(Ui& ui, const ControlTable& table) const {
    const float width = 24 * ui.theme().text_size;
    const auto prompt = ui.modal(table.row_label(*waiting_), {.id = "capture", .width = width});
    ui.label(waiting_->device == DeviceKind::Pad ? "Press a button or push a stick" : "Press a key or a mouse button");
    ui.progress_bar("", seconds_left_ / seconds_to_answer, {.width = grow()});
    if (!refusal_.empty()) ui.label(refusal_, {.color = warning_color, .size = small_text(ui), .wrap = width});
    const auto row = ui.row({.width = grow()});
    ui.button("Cancel: Esc, pad Start", {.id = "cancel capture", .size = small_text(ui), .width = grow()});
    ui.button("Clear: Delete, pad Back", {.id = "clear control", .size = small_text(ui), .width = grow()});
}

} // namespace weft::detail
