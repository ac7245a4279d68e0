#include "font_library.hpp"

#include <utility>

namespace weft::detail {

FaceList FontLibrary::faces_of(const Font& font) {
    FaceList faces;
    for (const AssetId id : font.files)
        if (id && entry_of(id).face) faces.add(*entry_of(id).face);
    return faces;
}

Result<> FontLibrary::load(const Font& font) {
    Result<> result;
    for (const AssetId id : font.files)
        if (id && entry_of(id).file.state() == LoadState::Failed && result) result = Error(entry_of(id).file.error());
    return result;
}

bool FontLibrary::refresh() {
    const std::uint64_t revision = assets_.revision();
    if (std::exchange(revision_, revision) == revision) return false;
    bool changed = std::erase_if(entries_, [](const auto& known) { return known.second.file.unloaded(); }) > 0;
    for (auto& [id, entry] : entries_) changed = update(entry) || changed;
    return changed;
}

FontLibrary::Entry& FontLibrary::entry_of(AssetId id) {
    const auto [place, added] = entries_.try_emplace(id);
    Entry& entry = place->second;
    if (added) {
        entry.file = load_live<FontFile>(assets_, id, decode_font, "using the next font");
        entry.file.wait();
        update(entry);
    }
    return entry;
}

bool FontLibrary::update(Entry& entry) {
    const std::uint32_t version = entry.file.version();
    if (std::exchange(entry.version, version) == version) return false;
    entry.face = std::make_unique<FontFace>(entry.file.get(), ++faces_opened_);
    return true;
}

} // namespace weft::detail
