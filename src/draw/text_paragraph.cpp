#include "text_paragraph.hpp"

#include "stroke_font.hpp"
#include "text_unicode.hpp"

#include <fribidi.h>
#include <hb.h>

#include <algorithm>

namespace weft::detail {
namespace {

constexpr char32_t first_right_to_left = 0x590;

/// HarfBuzz makes any space from the plain one, and an accented letter from its parts.
bool can_show(const FontFace& face, char32_t code) {
    if (face.has(code) || is_invisible(code)) return true;
    if (is_space(code)) return face.has(U' ');
    hb_codepoint_t base = 0;
    hb_codepoint_t mark = 0;
    return hb_unicode_decompose(hb_unicode_funcs_get_default(), code, &base, &mark) != 0 && can_show(face, base) &&
           (mark == 0 || face.has(mark));
}

FontFace* first_to_show(const FaceList& faces, std::u32string_view cluster) {
    for (FontFace* face : faces.all())
        if (std::ranges::all_of(cluster, [&](char32_t code) { return can_show(*face, code); })) return face;
    return nullptr;
}

FriBidiParType paragraph_type(TextDirection direction) {
    if (direction == TextDirection::Auto) return FRIBIDI_PAR_ON;
    return direction == TextDirection::RightToLeft ? FRIBIDI_PAR_RTL : FRIBIDI_PAR_LTR;
}

} // namespace

bool Paragraph::take(std::string_view& text, const FaceList& faces, TextDirection direction) {
    const bool more = take_paragraph(text, codes_);
    traits_.assign(size(), {});
    for (std::size_t i = 1; i < size(); ++i) traits_[i].starts_cluster = !continues_cluster(codes_[i - 1], codes_[i]);
    find_levels(direction);
    find_faces(faces);
    if (!faces.all().empty()) find_scripts();
    return more;
}

void Paragraph::show_hyphen(std::size_t index, bool shown, const FaceList& faces) {
    codes_[index] = shown ? U'-' : soft_hyphen;
    find_face(index, faces);
}

void Paragraph::find_levels(TextDirection direction) {
    const bool plain = std::ranges::all_of(codes_, [](char32_t code) {
        return code < first_right_to_left ||
               (fribidi_get_bidi_type(code) & (FRIBIDI_MASK_RTL | FRIBIDI_MASK_ARABIC | FRIBIDI_MASK_ISOLATE)) == 0;
    });
    if (codes_.empty() || (plain && direction != TextDirection::RightToLeft)) return;

    const auto count = static_cast<FriBidiStrIndex>(size());
    bidi_codes_.assign(codes_.begin(), codes_.end());
    bidi_types_.resize(size());
    bidi_brackets_.resize(size());
    bidi_levels_.resize(size());
    fribidi_get_bidi_types(bidi_codes_.data(), count, bidi_types_.data());
    fribidi_get_bracket_types(bidi_codes_.data(), count, bidi_types_.data(), bidi_brackets_.data());
    FriBidiParType type = paragraph_type(direction);
    const FriBidiLevel levels = fribidi_get_par_embedding_levels_ex(bidi_types_.data(), bidi_brackets_.data(), count,
                                                                    &type, bidi_levels_.data());
    if (levels == 0) throw std::bad_alloc();
    for (std::size_t i = 0; i < size(); ++i) traits_[i].level = static_cast<std::uint8_t>(bidi_levels_[i]);
}

void Paragraph::find_faces(const FaceList& faces) {
    for (std::size_t first = 0, end = 0; first < size(); first = end) {
        for (end = first + 1; end < size() && !traits_[end].starts_cluster;) ++end;
        // A mark sits right only on a letter of its own font.
        FontFace* whole = end - first > 1 ? first_to_show(faces, codes().substr(first, end - first)) : nullptr;
        for (std::size_t i = first; i < end; ++i) {
            if (whole != nullptr)
                traits_[i].face = whole;
            else
                find_face(i, faces);
        }
    }
}

void Paragraph::find_face(std::size_t index, const FaceList& faces) {
    char32_t& code = codes_[index];
    FontFace*& face = traits_[index].face;
    if (is_invisible(code) || code == U'\t') {
        // So that it does not part the letters around it.
        face = index > 0 ? traits_[index - 1].face : nullptr;
        return;
    }
    face = first_to_show(faces, {&code, 1});
    if (face != nullptr || StrokeFont::get().has(code)) return;
    code = replacement_mark;
    face = first_to_show(faces, {&code, 1});
}

void Paragraph::find_scripts() {
    const auto own_script = [](char32_t code) {
        const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), code);
        return script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN ? HB_SCRIPT_COMMON : script;
    };
    const auto first =
        std::ranges::find_if(codes_, [&](char32_t code) { return own_script(code) != HB_SCRIPT_COMMON; });
    hb_script_t script = first == codes_.end() ? HB_SCRIPT_LATIN : own_script(*first);
    for (std::size_t i = 0; i < size(); ++i) {
        if (const hb_script_t own = own_script(codes_[i]); own != HB_SCRIPT_COMMON && traits_[i].starts_cluster)
            script = own;
        traits_[i].script = script;
    }
}

} // namespace weft::detail
