#pragma once

#include "text_wrapper.hpp"

#include <weft/core/hash.hpp>

namespace weft::detail {

/// Lays out text and remembers it. Measuring and drawing both use one, so they cannot disagree.
///
/// Layouts lie end to end in memory that is set aside once, and all are forgotten when it is full. So text that
/// changes every frame allocates no more than text that never does.
class Typesetter {
public:
    explicit Typesetter(const Assets& assets) : library_(assets) {}

    /// The result, and the faces in it, last until the next call. The size must be above zero.
    [[nodiscard]] TextLayout set(std::string_view text, const TextOptions& options);
    Result<> load(const Font& font) { return library_.load(font); }

private:
    struct Entry {
        Hash key = 0;
        std::size_t first_line = 0;
        std::size_t line_count = 0;
        std::size_t first_glyph = 0;
        std::size_t glyph_count = 0;
    };

    void forget();
    [[nodiscard]] std::uint32_t& slot_of(Hash key);

    FontLibrary library_;
    TextWrapper wrapper_;
    std::vector<std::uint32_t> slots_; ///< An open-addressed table of one more than an entry's index.
    std::vector<Entry> entries_;
    std::vector<TextLine> lines_;
    std::vector<PlacedGlyph> glyphs_;
};

} // namespace weft::detail
