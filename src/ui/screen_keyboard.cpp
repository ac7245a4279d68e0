#include "screen_keyboard.hpp"

#include <weft/draw/detail/characters.hpp>

#include <array>

namespace weft::detail {
namespace {

using KeyRows = std::array<std::string_view, 4>;

struct KeyPage {
    std::string_view name;
    KeyRows plain;
    KeyRows shifted;
};

constexpr KeyRows symbol_keys{"!\"#$%&'()*", "+,-./:;<=>", "?@[\\]^_`{|", "}~¡¿€£¥°±×"};
constexpr KeyRows number_keys{"12345", "67890", "-.e+x"};
constexpr std::array key_pages{
    KeyPage{"abc",
            {"1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm,.-"},
            {"1234567890", "QWERTYUIOP", "ASDFGHJKL\"", "ZXCVBNM!?_"}},
    KeyPage{"#+=", symbol_keys, symbol_keys},
    KeyPage{"àéñ",
            {"àáâãäåæçèé", "êëìíîïñòóô", "õöøœùúûüýÿ", "ßðþ«»–…·©µ"},
            {"ÀÁÂÃÄÅÆÇÈÉ", "ÊËÌÍÎÏÑÒÓÔ", "ÕÖØŒÙÚÛÜÝŸ", "ßÐÞ«»–…·©µ"}},
};

float cap_pitch(const Theme& theme) {
    return math::round(theme.text_size * 2);
}

/// Four dots as on a pad, one of them lit, since pads disagree about what the buttons are called.
void paint_legend(const Brush& brush, Rect area, Vec2 lit, std::string_view text) {
    TextOptions style = brush.text_style();
    style.size *= 0.75F;
    style.color = brush.theme().text_muted;
    const float reach = style.size * 0.32F;
    const float left = area.center().x - (brush.measure(text, style).x + reach * 4.5F) / 2;
    for (const Vec2 side : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}})
        brush.circle(Vec2{left + reach * 1.5F, area.center().y} + side * reach, reach * 0.55F,
                     {.color = side == lit ? brush.theme().focus : brush.theme().thumb});
    style.vertical_align = Align::Center;
    brush.text(text, {left + reach * 4.5F, area.center().y}, style);
}

} // namespace

ScreenKeyboard::Cap ScreenKeyboard::cap_at(int row, int column) const {
    if (row == rows() - 1) return command_at(column);
    const KeyPage& page = key_pages[page_];
    const KeyRows& letters = shifted_ ? page.shifted : page.plain;
    std::string_view keys = (layout_ == Layout::Number ? number_keys : letters)[static_cast<std::size_t>(row)];
    for (int skipped = 0; skipped < column; ++skipped) keys.remove_prefix(next_character(keys, 0));
    keys = keys.substr(0, next_character(keys, 0));
    return {keys, {Command::Type, keys}, column};
}

ScreenKeyboard::Cap ScreenKeyboard::command_at(int column) const {
    if (layout_ == Layout::Number)
        return column < 2 ? Cap{"Erase", {Command::Erase}, 0, 2} : Cap{"Done", {Command::Done}, 2, 3};
    if (column == 0) return {"↑", {Command::Shift}, 0};
    if (column < 3) return {key_pages[(page_ + 1) % key_pages.size()].name, {Command::Page}, 1, 2};
    if (column == 5 && layout_ == Layout::Lines) return {"↓", {Command::Type, "\n"}, 5};
    if (column < 6) return {"Space", {Command::Type, " "}, 3, layout_ == Layout::Lines ? 2 : 3};
    return column < 8 ? Cap{"Erase", {Command::Erase}, 6, 2} : Cap{"Done", {Command::Done}, 8, 2};
}

ScreenKeyboard::Press ScreenKeyboard::press(PadButton button) {
    const Cap cap = cap_at(row_, column_);
    switch (button) {
    case PadButton::Up: row_ = (row_ + rows() - 1) % rows(); break;
    case PadButton::Down: row_ = (row_ + 1) % rows(); break;
    case PadButton::Left: column_ = (cap.first + columns() - 1) % columns(); break;
    case PadButton::Right: column_ = (cap.first + cap.width) % columns(); break;
    case PadButton::South: return strike(cap.press);
    case PadButton::LeftStick: return strike({Command::Shift});
    case PadButton::North: return layout_ == Layout::Number ? Press{} : Press{Command::Type, " "};
    case PadButton::West: return {Command::Erase};
    case PadButton::East: return {Command::Cancel};
    case PadButton::Start: return {Command::Done};
    case PadButton::LeftShoulder: return {Command::Left};
    case PadButton::RightShoulder: return {Command::Right};
    default: break;
    }
    return {};
}

ScreenKeyboard::Press ScreenKeyboard::strike(Press press) {
    if (press.command == Command::Page) page_ = (page_ + 1) % key_pages.size();
    if (press.command == Command::Shift) shifted_ = !shifted_;
    if (press.command == Command::Type) shifted_ = false;
    return press;
}

Vec2 ScreenKeyboard::size(const Theme& theme) const {
    return Vec2{static_cast<float>(columns()), static_cast<float>(rows()) + 0.6F} * cap_pitch(theme);
}

void ScreenKeyboard::paint(const Brush& brush) const {
    const Theme& theme = brush.theme();
    const Rect bounds = brush.bounds();
    const Vec2 pitch{bounds.size.x / static_cast<float>(columns()), cap_pitch(theme)};
    for (int row = 0; row < rows(); ++row) {
        for (int column = 0; column < columns();) {
            const Cap cap = cap_at(row, column);
            const Rect key =
                Rect{bounds.position + to_vec2({column, row}) * pitch, to_vec2({cap.width, 1}) * pitch}.grown(-2);
            column += cap.width;
            const bool chosen = row == row_ && column_ >= cap.first && column_ < column;
            const bool lit = cap.press.command == Command::Shift && shifted_;
            brush.box(key, chosen ? BoxStyle::Fill : BoxStyle::Button);
            if (chosen || lit)
                brush.rect(key, {.color = theme.focus, .outline = 2, .corner_radius = theme.corner_radius});
            TextOptions style = brush.text_style();
            if (cap.width > 1) style.size *= 0.85F;
            if (chosen) style.color = theme.on_accent;
            style.align = Align::Center;
            brush.text_in(key, cap.label, style);
        }
    }
    const bool spaces = layout_ != Layout::Number;
    const Vec2 size{bounds.size.x / (spaces ? 3.0F : 2.0F), pitch.y / 2};
    const Rect first{{bounds.left(), bounds.bottom() - size.y}, size};
    paint_legend(brush, first, {-1, 0}, "Erase");
    if (spaces) paint_legend(brush, first.moved({size.x, 0}), {0, -1}, "Space");
    paint_legend(brush, first.moved({bounds.size.x - size.x, 0}), {1, 0}, "Cancel");
}

} // namespace weft::detail
