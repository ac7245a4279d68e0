#include <weft/tilemap/level.hpp>

#include "reading.hpp"

#include <weft/core/text.hpp>
#include <weft/save/detail/guarded.hpp>
#include <weft/save/detail/suggestion.hpp>

#include <algorithm>
#include <array>

namespace weft {
namespace {

using detail::JsonNode;

// Keys that only the outermost object of that editor's files has, among all that Weft reads.
constexpr std::array<std::string_view, 5> ldtk_marks{"__header__", "jsonVersion", "defs", "levels", "layerInstances"};
constexpr std::array<std::string_view, 8> tiled_marks{"compressionlevel", "infinite",     "layers",   "orientation",
                                                      "renderorder",      "tiledversion", "tilesets", "tilewidth"};

/// The ASCII of a file's start, less the space before it. That is enough to tell formats apart in UTF-8 and UTF-16.
std::string opening_of(std::span<const std::byte> bytes) {
    constexpr std::size_t longest = 1U << 16U;
    std::string text;
    for (const std::byte byte : bytes) {
        const auto code = static_cast<unsigned char>(byte);
        if (code == 0 || code > 0x7f || (text.empty() && code <= ' ')) continue;
        text += static_cast<char>(code);
        if (text.size() == longest) break;
    }
    return text;
}

bool opens_as_tiled_xml(std::string_view text) {
    for (std::size_t at = 0; (at = text.find('<', at)) != std::string_view::npos; ++at) {
        const std::string_view tag = text.substr(at + 1);
        if (tag.starts_with("!--")) at = text.find("-->", at);
        if (at == std::string_view::npos) break;
        if (tag.starts_with('!') || tag.starts_with('?')) continue;
        const std::string_view name = tag.substr(0, tag.find_first_of(" \t\r\n/>"));
        return name == "map" || name == "tileset" || name == "template";
    }
    return false;
}

/// It does not parse, so that a damaged level still counts as one, and gets a level's errors.
bool opens_as_level_json(std::string_view text) {
    int depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '{' || text[at] == '[') ++depth;
        if (text[at] == '}' || text[at] == ']') --depth;
        if (text[at] != '"') continue;
        const std::size_t start = ++at;
        while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2U : 1U;
        const std::size_t next = text.find_first_not_of(" \t\r\n", at + 1);
        if (depth != 1 || next == std::string_view::npos || text[next] != ':') continue;
        const std::string_view key = text.substr(start, at - start);
        if (key == "weft") return false;
        if (std::ranges::count(ldtk_marks, key) + std::ranges::count(tiled_marks, key) > 0) return true;
    }
    return false;
}

bool may_be_json(std::string_view opening) {
    return opening.starts_with('{') || opening.starts_with("//") || opening.starts_with("/*");
}

LevelFile read_by_content(detail::tilemap::Sources& sources, AssetId file, std::span<const std::byte> bytes) {
    const std::string opening = opening_of(bytes);
    if (opening.starts_with('<')) return detail::tilemap::read_tiled_xml(sources, file, bytes);
    if (!may_be_json(opening)) throw Error(concat(file.path(), ": is neither a Tiled map nor an LDtk project"));

    const detail::JsonTree tree = detail::guarded(file.path(), [&] { return detail::parse_json(bytes); }).value();
    const JsonNode root = tree.root();
    const bool ldtk = std::ranges::any_of(ldtk_marks, [&](std::string_view key) { return root.find(key).has_value(); });
    return ldtk ? detail::tilemap::read_ldtk(sources, file, root)
                : detail::tilemap::read_tiled_json(sources, file, root);
}

} // namespace

const TileNote* TileNotes::find(Tile tile) const {
    const auto found = by_id->find(tile.id);
    return found != by_id->end() ? &found->second : nullptr;
}

Result<const Level*> LevelFile::find(std::string_view name) const {
    std::vector<std::string_view> names;
    for (const Level& level : levels) {
        if (name.empty() || level.name == name || level.id == name) return &level;
        // Two worlds may each have a level of one name.
        if (!level.world.empty() && concat(level.world, '/', level.name) == name) return &level;
        names.push_back(level.name);
    }
    const std::string place = sources.empty() ? "" : concat(sources.front().path(), ": ");
    if (levels.empty()) return Error(concat(place, "has no levels"));
    std::string hint = detail::suggestion(name, names);
    constexpr std::size_t most_listed = 12;
    if (hint.empty() && names.size() <= most_listed)
        for (const std::string_view other : names) hint += concat(hint.empty() ? "; there is '" : ", '", other, '\'');
    return Error(concat(place, "has no level '", name, '\'', hint));
}

bool looks_like_level(std::span<const std::byte> bytes) {
    const std::string opening = opening_of(bytes);
    return opening.starts_with('<') ? opens_as_tiled_xml(opening)
                                    : may_be_json(opening) && opens_as_level_json(opening);
}

Result<LevelFile> load_levels(const Assets& assets, AssetId file) {
    detail::tilemap::Sources sources(assets, detail::tilemap::Sources::From::Cache);
    return detail::tilemap::load_levels(sources, file);
}

Result<LevelFile> detail::tilemap::load_levels(Sources& sources, AssetId file) {
    try {
        LevelFile read = read_by_content(sources, file, sources.read_document(file).value());
        read.sources = sources.files();
        read.warnings = sources.warnings();
        return read;
    } catch (const Error& error) {
        return error;
    } catch (const std::bad_alloc&) {
        return Error(concat(file.path(), ": there is not enough memory for it"));
    }
}

} // namespace weft
