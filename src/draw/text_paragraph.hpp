#pragma once

#include "font_library.hpp"

#include <weft/draw/text.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace weft::detail {

/// What is known of a character before it is shaped.
struct CharacterTraits {
    FontFace* face = nullptr; ///< Null for the built-in font.
    std::uint32_t script = 0; ///< Its ISO 15924 tag. Spaces and punctuation take that of their neighbours.
    std::uint8_t level = 0;   ///< Of Unicode's bidirectional algorithm. Odd levels run from right to left.
    bool starts_cluster = true;
};

/// The text between two line feeds, in the order that it is read. It keeps its memory from one to the next.
class Paragraph {
public:
    /// Takes the first paragraph from `text`. True if another follows.
    bool take(std::string_view& text, const FaceList& faces, TextDirection direction);
    /// Makes the soft hyphen at `index` show, or hides it again.
    void show_hyphen(std::size_t index, bool shown, const FaceList& faces);

    [[nodiscard]] std::size_t size() const { return codes_.size(); }
    /// A character that no font has is a replacement mark here.
    [[nodiscard]] std::u32string_view codes() const { return codes_; }
    [[nodiscard]] const CharacterTraits& traits(std::size_t index) const { return traits_[index]; }

private:
    void find_levels(TextDirection direction);
    void find_faces(const FaceList& faces);
    void find_face(std::size_t index, const FaceList& faces);
    void find_scripts();

    std::u32string codes_;
    std::vector<CharacterTraits> traits_;
    // FriBidi's working space.
    std::vector<std::uint32_t> bidi_codes_;
    std::vector<std::uint32_t> bidi_types_;
    std::vector<std::uint32_t> bidi_brackets_;
    std::vector<signed char> bidi_levels_;
};

} // namespace weft::detail
