#pragma once

#include <filesystem>

namespace support {

/// From Debian's fonts-dejavu-core. The first has Hebrew and Arabic, and the second has neither.
inline constexpr const char* sans_file = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
inline constexpr const char* serif_file = "/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf";
/// From fonts-droid-fallback. It has Chinese and Japanese, and no Latin letters.
inline constexpr const char* cjk_file = "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf";

inline constexpr const char* fonts_needed = "needs the packages fonts-dejavu-core and fonts-droid-fallback";

/// Puts the three in `folder` as sans.ttf, serif.ttf and cjk.ttf. False if they are not installed.
inline bool link_fonts(const std::filesystem::path& folder) {
    if (!std::filesystem::exists(sans_file) || !std::filesystem::exists(cjk_file)) return false;
    std::filesystem::create_symlink(sans_file, folder / "sans.ttf");
    std::filesystem::create_symlink(serif_file, folder / "serif.ttf");
    std::filesystem::create_symlink(cjk_file, folder / "cjk.ttf");
    return true;
}

} // namespace support
