// Exporters write the image's path as it was on the artist's machine, and files get renamed afterwards.

#include <weft/scene/sheet.hpp>

#include <weft/assets/assets.hpp>

namespace weft {
namespace {

namespace fs = std::filesystem;

/// An absolute path would make the world's hash differ from one machine to the next.
fs::path portable(AssetId written) {
    const fs::path path(written.path());
    const bool has_drive = written.path().size() > 1 && written.path()[1] == ':';
    return path.is_absolute() || has_drive ? path.filename() : path;
}

/// For "hero.aseprite.json", the images "hero.aseprite" and "hero". For "hero.png.json", that also finds "hero.png".
void add_namesakes(fs::path name, std::vector<fs::path>& candidates) {
    do {
        name = name.stem();
        for (const char* ending : {".png", ".jpg", ".jpeg", ".bmp", ".PNG", ".JPG", ".JPEG", ".BMP"})
            candidates.emplace_back(name.string() + ending);
    } while (name.has_extension());
}

AssetId locate(AssetId written, const fs::path& file, bool only_image, const Assets& assets) {
    const auto beside = [&](const fs::path& path) { return AssetId((file.parent_path() / path).generic_string()); };
    std::vector<fs::path> candidates;
    const fs::path named = portable(written);
    const bool as_written = named == written.path();
    if (as_written) candidates.push_back(named);
    if (only_image) add_namesakes(file.filename(), candidates);
    candidates.push_back(named.filename());
    for (const fs::path& candidate : candidates)
        if (assets.find(beside(candidate))) return beside(candidate);
    return as_written && assets.find(written) ? written : beside(named);
}

} // namespace

void locate_images(Sheet& sheet, AssetId file, const Assets& assets) {
    std::map<AssetId, AssetId> places;
    for (const SheetFrame& frame : sheet.frames)
        if (frame.image) places.try_emplace(frame.image);
    for (auto& [written, place] : places) place = locate(written, file.path(), places.size() == 1, assets);
    for (SheetFrame& frame : sheet.frames)
        if (frame.image) frame.image = places.at(frame.image);
}

} // namespace weft
