#include "text_view.hpp"

#include <weft/draw/detail/characters.hpp>

#include <algorithm>

namespace weft::detail {
namespace {

/// On one line, at least this many bytes are shaped on each side of the caret.
constexpr std::size_t stretch_margin = 1024;
/// A paragraph that is longer is cut at multiples of this, and each piece wraps alone.
constexpr std::size_t piece_size = 4096;
constexpr std::string_view bullet = "\u2022";

/// Not near the start of a paragraph, nor at its very end.
bool is_cut_at(std::string_view text, std::size_t mark) {
    return mark > 0 && mark < text.size() &&
           text.substr(mark - piece_size, piece_size + 2).find('\n') == std::string_view::npos;
}

/// The paragraph, or piece of one, that holds a caret.
TextSpan piece_at(std::string_view text, std::size_t offset) {
    // There is a line end or a cut within this reach.
    const std::size_t from = offset - std::min(offset, 3 * piece_size);
    const std::size_t to = std::min(text.size(), offset + 3 * piece_size);
    TextSpan piece{from + (text.substr(from, offset - from).rfind('\n') + 1),
                   character_start(text, std::min(to, text.substr(0, to).find('\n', offset)))};
    for (std::size_t mark = piece.first / piece_size * piece_size; mark < piece.end; mark += piece_size) {
        if (!is_cut_at(text, mark)) continue;
        const std::size_t cut = character_start(text, mark);
        if (cut <= offset)
            piece.first = std::max(piece.first, cut);
        else
            piece.end = cut;
    }
    return piece;
}

/// Turns what would end a row into a space of as many bytes.
void flatten(std::string& text) {
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '\n') text[i] = ' ';
        if (text[i] != '\xe2') continue;
        const std::string_view next = std::string_view(text).substr(i, 3);
        if (next == "\u2028" || next == "\u2029") text.replace(i, 3, "\u2002");
    }
}

} // namespace

int TextScene::lines() const {
    return rules.one_line ? 1 : std::max(1, math::to_int(room.size.y / line_height + 0.01F));
}

void TextView::load(const TextScene& scene, CaretPlace place) {
    if (scene.rules.one_line) {
        load_stretch(scene);
        return;
    }
    std::size_t offset = character_start(scene.text, place.offset);
    if (place.ends_row && offset > 0 && scene.text[offset - 1] != '\n') offset = previous_character(scene.text, offset);
    const TextSpan piece = piece_at(scene.text, offset);
    drawn_ = scene.text.substr(piece.first, piece.end - piece.first);
    flatten(drawn_);
    TextOptions style = scene.style;
    style.wrap = scene.room.size.x;
    const std::vector<TextRow>& rows = scene.ruler->rows(drawn_, style);

    row_ = *(std::ranges::upper_bound(rows, offset - piece.first, {}, &TextRow::first) - 1);
    drawn_.erase(row_.end).erase(0, row_.first);
    row_.first += piece.first;
    row_.end += piece.first;
    for (TextCell& cell : row_.cells) cell.offset += piece.first;
    const std::string_view rest = scene.text.substr(row_.end);
    wraps_ = !rest.empty() && !rest.starts_with('\n') && !rest.starts_with("\r\n");
}

void TextView::load_stretch(const TextScene& scene) {
    const std::size_t first = character_start(scene.text, top_);
    const std::size_t end = character_start(scene.text, top_ + 3 * stretch_margin);
    const std::string_view stretch = scene.text.substr(first, end - first);
    drawn_.clear();
    if (scene.rules.secret)
        for (std::size_t count = count_characters(stretch); count > 0; --count) drawn_ += bullet;
    else
        drawn_ = stretch;
    flatten(drawn_);

    row_ = scene.ruler->rows(drawn_, scene.style).front();
    row_.first = first;
    row_.end = end;
    std::size_t hidden = 0;
    for (TextCell& cell : row_.cells) {
        cell.offset = first + (scene.rules.secret ? hidden : cell.offset);
        if (scene.rules.secret) hidden = next_character(stretch, hidden);
    }
    wraps_ = false;
}

bool TextView::advance(const TextScene& scene, int rows) {
    for (; rows > 0; --rows) {
        if (scene.rules.one_line || row_.end == scene.text.size()) return false;
        load(scene, {wraps_ ? row_.end : next_character(scene.text, row_.end)});
    }
    for (; rows < 0; ++rows) {
        if (scene.rules.one_line || row_.first == 0) return false;
        load(scene, {row_.first - 1});
    }
    return true;
}

float TextView::indent(const TextScene& scene) const {
    const float spare = scene.room.size.x - row_.width;
    if (scene.rules.one_line && spare < 0) return -math::clamp(scroll_, 0, -spare);
    return row_.direction == TextDirection::RightToLeft ? spare : 0;
}

bool TextView::holds(CaretPlace place) const {
    return place.offset >= row_.first && place.offset <= row_.end &&
           (place.offset < row_.end || !wraps_ || place.ends_row);
}

CaretPlace TextView::place_at(const TextScene& scene, Vec2 point) {
    load(scene, {top_});
    const float rows = math::floor((point.y - scene.room.top()) / scene.line_height);
    advance(scene, math::clamp(math::to_int(rows), -1, scene.lines()));
    const std::size_t offset = row_.offset_at(point.x - scene.room.left() - indent(scene));
    return {offset, wraps_ && offset == row_.end};
}

std::size_t TextView::byte_at(const TextScene& scene, Vec2 point) {
    const CaretPlace nearest = place_at(scene, point);
    const float x = point.x - scene.room.left() - indent(scene);
    for (const TextCell& cell : row_.cells)
        if (x >= cell.left && x < cell.right) return cell.offset;
    return nearest.offset - (nearest.ends_row ? 1U : 0U);
}

CaretPlace TextView::place_below(const TextScene& scene, CaretPlace from, int rows, std::optional<float>& x) {
    load(scene, from);
    if (!x) x = indent(scene) + row_.caret_x(from.offset);
    if (!advance(scene, rows)) return {rows < 0 ? 0 : scene.text.size()};
    const std::size_t offset = row_.offset_at(*x - indent(scene));
    return {offset, wraps_ && offset == row_.end};
}

TextSpan TextView::row_span(const TextScene& scene, CaretPlace place) {
    if (scene.rules.one_line) return {0, scene.text.size()};
    load(scene, place);
    return {row_.first, row_.end};
}

bool TextView::runs_leftward(const TextScene& scene, CaretPlace place) {
    load(scene, place);
    return row_.direction == TextDirection::RightToLeft;
}

void TextView::reveal(const TextScene& scene, CaretPlace place) {
    load(scene, place);
    if (!scene.rules.one_line) {
        top_ = std::min(top_, row_.first);
        advance(scene, 1 - scene.lines());
        top_ = std::max(top_, row_.first);
        scroll(scene, 0);
        return;
    }
    // The caret keeps its place in the field when another stretch is shaped.
    const float x = math::clamp(indent(scene) + row_.caret_x(place.offset), 0, scene.room.size.x);
    top_ = (std::max(place.offset, stretch_margin) / stretch_margin - 1) * stretch_margin;
    load_stretch(scene);
    scroll_ = row_.caret_x(place.offset) - x;
}

void TextView::scroll(const TextScene& scene, int rows) {
    if (scene.rules.one_line) return;
    load(scene, {top_});
    // To the last row that would show and back, so that the end of the text stays at the bottom.
    advance(scene, rows);
    advance(scene, scene.lines() - 1);
    advance(scene, 1 - scene.lines());
    top_ = row_.first;
}

void TextView::paint_span(const Brush& brush, TextSpan span, Rect band, Color color) const {
    // Text in two directions may be selected in several stretches.
    Rect stretch;
    const auto flush = [&] {
        if (!stretch.empty()) brush.rect(stretch, {.color = color});
    };
    for (const TextCell& cell : row_.cells) {
        if (cell.offset < span.first || cell.offset >= span.end) continue;
        const Rect next{{band.left() + cell.left, band.top()}, {cell.right - cell.left, band.size.y}};
        if (next.grown(0.1F).overlaps(stretch) || next.empty()) {
            stretch = enclosing(stretch, next);
        } else {
            flush();
            stretch = next;
        }
    }
    flush();
    if (!wraps_ && row_.end >= span.first && row_.end < span.end)
        brush.rect({{band.left() + row_.width, band.top()}, {band.size.y / 4, band.size.y}}, {.color = color});
}

std::optional<Rect> TextView::paint(const Brush& brush, const TextScene& scene, const Marks& marks) {
    std::optional<Rect> caret;
    TextOptions style = scene.style;
    style.vertical_align = Align::Center;
    const float stroke = std::max(1.0F, math::round(style.size / 13));

    load(scene, {top_});
    const std::size_t first = row_.first;
    for (int line = 0; line < scene.lines() && (line == 0 || advance(scene, 1)); ++line) {
        const Rect band{scene.room.position + Vec2{indent(scene), static_cast<float>(line) * scene.line_height},
                        {row_.width, scene.line_height}};
        paint_span(brush, marks.selected, band, brush.theme().selection);
        paint_span(brush, marks.underlined, {{band.left(), band.bottom() - stroke}, {0, stroke}}, style.color);
        style.direction = row_.direction;
        brush.text(drawn_, {band.left(), band.center().y}, style);
        if (!caret && marks.caret && holds(*marks.caret)) {
            const float x = scene.room.clamp({band.left() + row_.caret_x(marks.caret->offset), 0}).x;
            caret = Rect{{math::round(x - stroke / 2), band.top() + 1}, {stroke, band.size.y - 2}};
        }
    }
    if (!scene.rules.one_line && (first > 0 || row_.end < scene.text.size())) {
        const auto hidden = static_cast<float>(first + scene.text.size() - row_.end);
        const float height =
            scene.room.size.y * math::clamp(1 - hidden / static_cast<float>(scene.text.size()), 0.2F, 0.9F);
        const float y = scene.room.top() + (scene.room.size.y - height) * static_cast<float>(first) / hidden;
        brush.rect({{brush.bounds().right() - 6, y}, {3, height}},
                   {.color = brush.theme().thumb, .corner_radius = 1.5F});
    }
    return caret;
}

} // namespace weft::detail
