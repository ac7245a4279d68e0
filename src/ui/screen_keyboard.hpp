#pragma once

#include <weft/platform/buttons.hpp>
#include <weft/ui/brush.hpp>

#include <cstdint>
#include <string_view>

namespace weft::detail {

/// The keys that a gamepad types with.
class ScreenKeyboard {
public:
    enum class Layout : std::uint8_t { Line, Lines, Number };
    enum class Command : std::uint8_t { None, Type, Erase, Left, Right, Done, Cancel, Shift, Page };

    struct Press {
        Command command = Command::None;
        std::string_view text;
    };

    explicit ScreenKeyboard(Layout layout) : layout_(layout), row_(layout == Layout::Number ? 0 : 1) {}

    /// What the text should do about a button.
    [[nodiscard]] Press press(PadButton button);
    [[nodiscard]] Vec2 size(const Theme& theme) const;
    void paint(const Brush& brush) const;

private:
    struct Cap {
        std::string_view label;
        Press press;
        int first = 0; ///< Its first column.
        int width = 1;
    };

    [[nodiscard]] int columns() const { return layout_ == Layout::Number ? 5 : 10; }
    [[nodiscard]] int rows() const { return layout_ == Layout::Number ? 4 : 5; }
    [[nodiscard]] Cap cap_at(int row, int column) const;
    [[nodiscard]] Cap command_at(int column) const;
    [[nodiscard]] Press strike(Press press);

    Layout layout_;
    int row_;
    int column_ = 0;
    std::size_t page_ = 0;
    bool shifted_ = false;
};

} // namespace weft::detail
