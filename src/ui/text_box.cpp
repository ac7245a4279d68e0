// A text box's life, pointer and picture. Its keys are in text_box_keys.cpp.

#include "text_box.hpp"

#include "look.hpp"

#include <weft/draw/fonts.hpp>

#include <cmath>

namespace weft::detail {

TextScene TextBox::scene_in(Gui& gui, Rect bounds) const {
    const TextOptions style = text_style(gui);
    const float line_height = std::max(1.0F, math::ceil(fonts_of(gui).measure("", style).y));
    const Vec2 padding = theme_of(gui).field_padding;
    const Vec2 size{std::max(0.0F, bounds.size.x - padding.x * 2),
                    editor.rules.one_line ? line_height : std::max(line_height, bounds.size.y - padding.y * 2)};
    return {editor.text(), editor.rules, style, Rect::centered(bounds.center(), size), line_height, &ruler_of(gui)};
}

void TextBox::begin(Gui& gui, const WidgetInput& input, ScreenKeyboard::Layout layout) {
    editing_ = true;
    original_ = editor.text();
    layout_ = layout;
    ends_row_ = false;
    if (input.by_pad && !editor.rules.read_only) keyboard_.emplace(layout);
    // A pad's user adds to a name, but replaces a number.
    const bool replaces = layout == ScreenKeyboard::Layout::Number || (editor.rules.one_line && !input.by_pad);
    editor.select(replaces ? 0 : editor.text().size(), editor.text().size());
    wake(gui);
}

void TextBox::wake(Gui& gui) {
    woken_ = seconds_of(gui);
    reveal_ = true;
}

TextBox::Outcome TextBox::edit(Gui& gui, Widget& widget) {
    const WidgetInput& input = widget.input();
    point(gui, input);

    std::span<const Keystroke> strokes = input.keystrokes;
    Outcome outcome = Outcome::Editing;
    for (; outcome == Outcome::Editing && !strokes.empty(); strokes = strokes.subspan(1)) {
        outcome = strike(gui, input.rect, strokes.front());
        wake(gui);
    }
    if (outcome == Outcome::Editing && input.has_keys) return outcome;

    if (input.has_keys) widget.release_keys();
    editing_ = false;
    reveal_ = editor.rules.one_line;
    composition_ = {};
    keyboard_.reset();
    return outcome == Outcome::Editing ? Outcome::Left : outcome;
}

void TextBox::scroll(Gui& gui, const WidgetInput& input) {
    if (input.wheel.y == 0) return;
    const float rows = math::sign(input.wheel.y) * math::clamp(math::abs(input.wheel.y) * 3, 1, 300);
    view_.scroll(scene_in(gui, input.rect), -math::to_int(rows));
}

TextSpan TextBox::unit_at(const TextScene& scene, Vec2 point, int clicks) {
    if (clicks == 2) return editor.word_at(view_.byte_at(scene, point));
    const CaretPlace place = view_.place_at(scene, point);
    ends_row_ = place.ends_row;
    return clicks > 2 ? editor.paragraph_at(place.offset) : TextSpan{place.offset, place.offset};
}

void TextBox::point(Gui& gui, const WidgetInput& input) {
    if (!input.pressed && !input.held && !input.released) return;
    const TextScene scene = scene_in(gui, {{}, input.rect.size});
    if (input.pressed) {
        composition_ = {};
        column_.reset();
        pointer_ = input.press_point;
        const TextSpan unit = unit_at(scene, pointer_, input.click_count);
        const TextSpan selected = editor.selection();
        const std::size_t anchor = editor.caret() == selected.first ? selected.end : selected.first;
        pressed_ = input.modifiers.shift ? TextSpan{anchor, anchor} : unit;
        editor.select(pressed_.first, unit.end);
        wake(gui);
    }
    // Held outside, it goes on scrolling, at a pace that can be followed.
    constexpr double pause = 0.05;
    const bool scrolls = !Rect{{}, input.rect.size}.contains(input.pointer) && seconds_of(gui) > woken_ + pause;
    if (input.pointer == pointer_ && !scrolls) return;
    pointer_ = input.pointer;
    const TextSpan unit = unit_at(scene, pointer_, input.click_count);
    if (unit.first < pressed_.first)
        editor.select(pressed_.end, unit.first);
    else
        editor.select(pressed_.first, std::max(unit.end, pressed_.end));
    wake(gui);
}

void TextBox::show_keyboard(Ui& ui, Gui& gui, Widget& widget) {
    if (!keyboard_) return;
    bool open = true;
    if (const auto popup = ui.popup("keyboard", open)) {
        Widget keys(gui, {.id = "On-screen keyboard", .size = keyboard_->size(theme_of(gui)), .interactive = false});
        keys.paint([keyboard = *keyboard_](const Brush& brush) { keyboard.paint(brush); });
    }
    widget.make_last();
}

void TextBox::paint(Gui& gui, const Brush& brush, std::string_view hint, bool valid) {
    const Theme& theme = brush.theme();
    const Rect bounds = brush.bounds();
    TextScene scene = scene_in(gui, bounds);
    if (editor.rules.read_only) scene.style.color = theme.text_muted;
    TextView::Marks marks;
    if (editing_) marks = {.selected = editor.selection(), .caret = caret()};
    if (!composition_.text.empty()) {
        composed_ = editor.text();
        scene.text = composed_.insert(editor.caret(), composition_.text);
        marks = {.underlined = {editor.caret(), editor.caret() + composition_.text.size()},
                 .caret = CaretPlace{editor.caret() + composition_.cursor}};
    }
    if (std::exchange(reveal_, false) || scene.rules.one_line) view_.reveal(scene, marks.caret.value_or(CaretPlace{}));

    brush.box(bounds, BoxStyle::Field);
    if (scene.text.empty()) {
        TextOptions style = scene.style;
        style.color = theme.text_disabled;
        brush.text_in({scene.room.position, {scene.room.size.x, scene.line_height}}, hint, style);
    }
    const float spill = scene.rules.one_line ? std::min(2.0F, theme.field_padding.x) : theme.field_padding.x;
    brush.clipped(Rect::centered(bounds.center(), {scene.room.size.x + spill * 2, bounds.size.y}), [&] {
        const std::optional<Rect> caret = view_.paint(brush, scene, marks);
        if (!editing_) return;
        set_caret(gui, caret.value_or(scene.room));
        if (caret && std::fmod(seconds_of(gui) - woken_, 1.1) < 0.65) brush.rect(*caret, {.color = theme.focus});
    });
    if (editing_)
        brush.rect(bounds,
                   {.color = valid ? theme.focus : colors::red, .outline = 1.5F, .corner_radius = small_radius(theme)});
    else
        brush.focus_ring(bounds);
}

} // namespace weft::detail
