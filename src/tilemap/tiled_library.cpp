#include "tiled_library.hpp"

#include "tiled_properties.hpp"

#include <algorithm>

namespace weft::detail::tilemap::tiled {

const TilesetFile& Library::tileset(const Node& entry) {
    if (entry.text("source").empty()) return tilesets_.emplace_back(sources_, entry);
    const TilesetFile*& known = by_file_[beside(entry.file(), entry.text("source"))];
    if (known == nullptr)
        open("tileset", *entry.find("source"),
             [&](const Node& root) { known = &tilesets_.emplace_back(sources_, root); });
    return *known;
}

void Library::open(std::string_view kind, const Node& path, FunctionRef<void(const Node& root)> read) {
    try {
        const AssetId file = beside(path.file(), path.as_text());
        const JsonTree tree = parse_file(file, sources_.read_document(file).value());
        const std::string subject = concat("the ", kind);
        const Node root(file, tree.root(), subject);
        require_file_of(kind, root);
        read(root);
    } catch (const Error& error) {
        path.fail(concat("cannot use its ", kind, ": ", error.what()));
    }
}

void Library::charge(const Node& user, std::size_t bytes) {
    constexpr std::size_t most = std::size_t{1} << 29U;
    charged_ += bytes;
    if (charged_ > most) user.fail("takes what is copied from tilesets and templates past the limit of 512 MiB");
}

void Library::charge(const Node& user, const TileEntry& entry) {
    std::size_t bytes = 256 + entry.note.type.size() + bytes_in(entry.note.properties.all) + 32 * entry.frames.size();
    for (const Figure& figure : entry.figures) bytes += 256 + 64 * figure.points.size();
    charge(user, bytes);
}

Palette::Palette(Library& library, std::span<const Node> entries) {
    std::map<std::uint32_t, const TilesetFile*> by_first;
    for (const Node& entry : entries) {
        // Such as the tileset for automapping rules, which stays in a map's list once it has been added.
        if (const std::string_view source = entry.text("source");
            source.starts_with(":/") || source.starts_with("qrc:")) {
            library.sources().warn(entry.message(
                concat("lists the tileset ", in_quotes(source), ", which is built into Tiled and is left out")));
            continue;
        }
        const TilesetFile& tileset = library.tileset(entry);
        const std::string subject = concat("tileset ", in_quotes(tileset.name));
        by_first[static_cast<std::uint32_t>(entry.about(subject).whole("firstgid", 1, max_tile_id))] = &tileset;
    }
    for (const auto& [first, tileset] : by_first) {
        if (!ranges_.empty()) ranges_.back().end = std::min(ranges_.back().end, first);
        ranges_.push_back({tileset, first, first + static_cast<std::uint32_t>(tileset->end_id())});
    }
}

TileRef Palette::find(const Node& user, std::uint32_t id, std::optional<IVec2> cell) const {
    const auto after = std::ranges::upper_bound(ranges_, id, {}, &Range::first);
    std::string cause;
    if (after == ranges_.begin()) {
        cause = ranges_.empty() ? "there are no tilesets" : concat("the tilesets start at ", after->first);
    } else {
        const Range& range = *std::prev(after);
        const TileRef tile{range.tileset, static_cast<int>(id - range.first)};
        if (id < range.end && (tile.tileset->sheet || tile.tileset->entry(tile.id) != nullptr)) return tile;
        const std::string name = in_quotes(tile.tileset->name);
        if (id < range.end)
            cause = concat("tileset ", name, " has a gap there: its tile ", tile.id, " was removed");
        else if (after == ranges_.end())
            cause = concat("the tilesets end at ", range.end - 1);
        else
            cause = concat("tileset ", name, " ends at ", range.end - 1, " and the next starts at ", after->first);
    }
    user.fail(
        concat("uses tile ", id, ", but ", cause, cell ? concat("; see cell (", cell->x, ", ", cell->y, ")") : ""));
}

} // namespace weft::detail::tilemap::tiled
