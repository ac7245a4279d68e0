#pragma once

#include <weft/assets/assets.hpp>
#include <weft/draw/text.hpp>

#include <memory>
#include <string_view>
#include <vector>

namespace weft::detail {

/// Where one character is drawn, from the left of its row.
struct TextCell {
    std::size_t offset = 0; ///< In bytes.
    float left = 0;
    float right = 0;
    bool leftward = false;
};

/// The bytes from `first` up to `end`, as `Canvas::text` draws them alone in `direction`.
struct TextRow {
    std::size_t first = 0;
    std::size_t end = 0;
    TextDirection direction = TextDirection::LeftToRight;
    float width = 0;
    std::vector<TextCell> cells; ///< In the order that they are read.

    /// Of a caret before the byte at `offset`.
    [[nodiscard]] float caret_x(std::size_t offset) const;
    /// Of the caret that is nearest to `x`.
    [[nodiscard]] std::size_t offset_at(float x) const;
};

/// Finds where the characters of shaped text lie, for carets and selections. It remembers what it last measured.
class TextRuler {
public:
    explicit TextRuler(const Assets& assets);
    TextRuler(TextRuler&& other) noexcept;
    TextRuler& operator=(TextRuler&& other) noexcept;
    ~TextRuler();

    /// At least one row of a text with no line ends, by the options' font, size, boldness and wrap.
    /// They last until the next call.
    [[nodiscard]] const std::vector<TextRow>& rows(std::string_view paragraph, const TextOptions& options);

private:
    class Workings;
    std::unique_ptr<Workings> workings_;
};

} // namespace weft::detail
