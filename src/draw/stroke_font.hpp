#pragma once

#include "font_face.hpp"
#include "skeleton.hpp"

#include <array>
#include <cstddef>
#include <span>

namespace weft::detail {

/// Lengths are in ems, with y down, from where the pen's centre starts on the baseline.
struct Glyph {
    char32_t code = 0;
    float advance = 0;
    Skeleton skeleton;
    Rect bounds; ///< Of the skeleton.
};

/// The built-in font. It never changes, so all threads share one.
class StrokeFont {
public:
    /// Capitals are centred in the line.
    static constexpr LineExtent extent{0.975F, 0.275F};
    static constexpr float x_height = 0.44F;

    static constexpr float pen_radius(bool bold) { return bold ? 0.064F : 0.043F; }
    /// Added to every advance, so that bold letters keep apart.
    static constexpr float tracking(bool bold) { return bold ? 0.026F : 0; }

    [[nodiscard]] static const StrokeFont& get();

    [[nodiscard]] std::span<const Glyph> glyphs() const { return glyphs_; }
    [[nodiscard]] bool has(char32_t code) const { return index_of(code) != glyphs_.size() - 1; }
    /// That of the replacement mark, if the font lacks the character.
    [[nodiscard]] std::size_t index_of(char32_t code) const;
    /// How much closer than usual the two sit.
    [[nodiscard]] float kerning(char32_t before, char32_t after) const;

private:
    static constexpr std::size_t ascii_count = 128;

    StrokeFont();

    std::vector<Glyph> glyphs_; ///< By code, so the replacement mark is last.
    std::array<std::array<float, ascii_count>, ascii_count> kerning_{};
};

} // namespace weft::detail
