#pragma once

#include "font_face.hpp"

#include <weft/assets/live.hpp>
#include <weft/draw/font.hpp>

#include <map>

namespace weft::detail {

/// The faces of a `Font` that could be opened, in order.
class FaceList {
public:
    void add(FontFace& face) { faces_[count_++] = &face; }
    [[nodiscard]] std::span<FontFace* const> all() const { return {faces_.data(), count_}; }

private:
    std::array<FontFace*, Font::max_files> faces_{};
    std::size_t count_ = 0;
};

/// Opens font files on first use, and again when they change.
class FontLibrary {
public:
    explicit FontLibrary(const Assets& assets) : assets_(assets) {}

    /// Waits for files that are new, even if assets load in the background: a stand-in would have other measures,
    /// and whatever is laid out by them would jump.
    [[nodiscard]] FaceList faces_of(const Font& font);
    Result<> load(const Font& font);

    /// True if any file has changed, which ends the life of its former face.
    [[nodiscard]] bool refresh();

private:
    struct Entry {
        Live<FontFile> file;
        std::uint32_t version = 0;
        std::unique_ptr<FontFace> face;
    };

    Entry& entry_of(AssetId id);
    bool update(Entry& entry);

    Assets assets_;
    std::uint64_t revision_ = 0;
    std::uint32_t faces_opened_ = 0;
    std::map<AssetId, Entry> entries_;
};

} // namespace weft::detail
