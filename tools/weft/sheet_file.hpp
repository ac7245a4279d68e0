#pragma once

#include <weft/assets/assets.hpp>
#include <weft/scene/sheet.hpp>

namespace tool {

/// A sheet named on the command line, whose images are found from its own folder.
struct SheetFile {
    /// Throws if it cannot be read.
    SheetFile(std::string_view path, std::span<const std::byte> bytes);

    /// As the engine understands it, with a line for each frame, clip and slice.
    [[nodiscard]] std::string to_json() const;

    weft::Assets assets;
    weft::Sheet sheet;
};

} // namespace tool
