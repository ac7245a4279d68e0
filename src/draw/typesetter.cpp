#include "typesetter.hpp"

#include <bit>

namespace weft::detail {
namespace {

constexpr std::size_t entry_limit = 8192;
constexpr std::size_t line_limit = 32'768;
constexpr std::size_t glyph_limit = 262'144;
constexpr std::size_t slot_count = 2 * entry_limit;

LayoutRules rules_of(const TextOptions& options) {
    const float wrap = options.wrap / options.size;
    return {.wrap = wrap > 0 ? wrap : 0, .bold = options.bold, .direction = options.direction};
}

Hash key_of(std::string_view text, const Font& font, const LayoutRules& rules) {
    const std::uint64_t flags = static_cast<std::uint64_t>(rules.direction) * 2 + (rules.bold ? 1U : 0U);
    Hash seed = hash_combine(flags, std::bit_cast<std::uint32_t>(rules.wrap));
    for (const AssetId file : font.files)
        if (file) seed = hash_combine(seed, file.hash());
    return hash_text(text, seed);
}

} // namespace

TextLayout Typesetter::set(std::string_view text, const TextOptions& options) {
    if (library_.refresh() || slots_.empty()) forget();
    const LayoutRules rules = rules_of(options);
    const Hash key = key_of(text, options.font, rules);

    if (slot_of(key) == 0) {
        if (entries_.size() == entry_limit || lines_.size() >= line_limit || glyphs_.size() >= glyph_limit) forget();
        const std::size_t first_line = lines_.size();
        const std::size_t first_glyph = glyphs_.size();
        wrapper_.lay_out(text, library_.faces_of(options.font), rules, lines_, glyphs_);
        entries_.push_back({key, first_line, lines_.size() - first_line, first_glyph, glyphs_.size() - first_glyph});
        slot_of(key) = static_cast<std::uint32_t>(entries_.size());
    }
    const Entry& entry = entries_[slot_of(key) - 1];
    return {std::span(lines_).subspan(entry.first_line, entry.line_count),
            std::span(glyphs_).subspan(entry.first_glyph, entry.glyph_count)};
}

void Typesetter::forget() {
    slots_.assign(slot_count, 0);
    entries_.clear();
    lines_.clear();
    glyphs_.clear();
    // With room for the text that passes a limit. The system supplies only the pages that come to be used.
    entries_.reserve(entry_limit);
    lines_.reserve(line_limit + line_limit / 8);
    glyphs_.reserve(glyph_limit + glyph_limit / 8);
}

std::uint32_t& Typesetter::slot_of(Hash key) {
    std::size_t slot = key % slot_count;
    while (slots_[slot] != 0 && entries_[slots_[slot] - 1].key != key) slot = (slot + 1) % slot_count;
    return slots_[slot];
}

} // namespace weft::detail
