#pragma once

#include "text_editor.hpp"

#include <weft/draw/detail/text_ruler.hpp>
#include <weft/ui/brush.hpp>

#include <optional>

namespace weft::detail {

/// A text and the room that it shows in.
struct TextScene {
    std::string_view text;
    EditRules rules;
    TextOptions style;
    Rect room;
    float line_height = 0;
    TextRuler* ruler = nullptr;

    /// How many rows show.
    [[nodiscard]] int lines() const;
};

/// Where a caret is. At the place where a line wraps, it can show at the end of one row or the start of the next.
struct CaretPlace {
    std::size_t offset = 0;
    bool ends_row = false;
};

/// Scrolls, measures and draws a field's text. It shapes only a few kilobytes around what shows, and scrolls by the
/// offset of the first row, so a text of any length costs the same.
class TextView {
public:
    /// The nearest to a point, which may be outside the room.
    [[nodiscard]] CaretPlace place_at(const TextScene& scene, Vec2 point);
    /// The byte that is drawn at a point.
    [[nodiscard]] std::size_t byte_at(const TextScene& scene, Vec2 point);
    /// So many rows down, as near to `x` as it can be. `x` is set to that of `from` if it is empty.
    [[nodiscard]] CaretPlace place_below(const TextScene& scene, CaretPlace from, int rows, std::optional<float>& x);
    [[nodiscard]] TextSpan row_span(const TextScene& scene, CaretPlace place);
    [[nodiscard]] bool runs_leftward(const TextScene& scene, CaretPlace place);

    /// Scrolls as little as brings the place into view.
    void reveal(const TextScene& scene, CaretPlace place);
    void scroll(const TextScene& scene, int rows);

    struct Marks {
        TextSpan selected;
        TextSpan underlined;
        std::optional<CaretPlace> caret;
    };

    /// Returns where the caret belongs, if it is in view.
    std::optional<Rect> paint(const Brush& brush, const TextScene& scene, const Marks& marks);

private:
    // These set the row in hand.
    void load(const TextScene& scene, CaretPlace place);
    void load_stretch(const TextScene& scene);
    /// Moves it down or up. False if the text ends first.
    bool advance(const TextScene& scene, int rows);

    /// Of the row in hand, from the left of the room.
    [[nodiscard]] float indent(const TextScene& scene) const;
    [[nodiscard]] bool holds(CaretPlace place) const;
    void paint_span(const Brush& brush, TextSpan span, Rect band, Color color) const;

    std::size_t top_ = 0; ///< Where the first row starts, or on one line, the stretch that is shaped.
    float scroll_ = 0;    ///< On one line, how much of that stretch is hidden at the left.

    TextRow row_; ///< Its offsets are the whole text's.
    std::string drawn_;
    bool wraps_ = false; ///< The next row goes on with no line end between.
};

} // namespace weft::detail
