#pragma once

#include <weft/assets/asset_id.hpp>

#include <array>
#include <concepts>
#include <cstddef>

namespace weft {

/// Names a TrueType or OpenType file, and others to fall back on. Each character comes from the first that has it,
/// and the built-in font is always the last. Touches no file.
///
///     const weft::Font body{"fonts/serif.ttf", "fonts/japanese.otf"};
struct Font {
    static constexpr std::size_t max_files = 8;

    /// The built-in font alone.
    constexpr Font() = default;

    template <std::convertible_to<AssetId>... Fallbacks>
    Font(const std::convertible_to<AssetId> auto& file, const Fallbacks&... fallbacks)
        : files{AssetId(file), AssetId(fallbacks)...} {
        static_assert(sizeof...(Fallbacks) < max_files, "a Font names at most 8 files");
    }

    std::array<AssetId, max_files> files{}; ///< Those that are no asset are passed over.

    friend constexpr bool operator==(const Font&, const Font&) = default;
};

} // namespace weft
