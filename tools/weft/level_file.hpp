#pragma once

// Tiled maps and LDtk projects named on the command line. All of these throw for trouble.

#include <weft/assets/assets.hpp>
#include <weft/draw/renderer.hpp>
#include <weft/tilemap/level.hpp>

namespace tool {

/// By its ending too, so that one too damaged to tell still gets a level's errors.
[[nodiscard]] bool is_level(std::string_view path, std::span<const std::byte> bytes);

struct OpenLevels {
    /// Logs its warnings.
    explicit OpenLevels(std::string_view path);

    weft::Assets assets;
    weft::LevelFile file;
};

/// Every image that the layer can show, in order of path.
[[nodiscard]] std::vector<weft::AssetId> images_of(const weft::LevelLayer& layer);

/// A summary, with a line for each layer and each object.
[[nodiscard]] std::string levels_to_json(const weft::LevelFile& file);

/// A level as its editor exports it: at 1:1, with no background colour and no parallax.
class LevelPicture {
public:
    /// Loads the images. `levels` need not outlast this.
    LevelPicture(const OpenLevels& levels, std::string_view name, bool with_objects);

    [[nodiscard]] weft::Image draw(weft::Renderer& renderer) &&;

private:
    [[nodiscard]] weft::Image draw_piece(weft::Renderer& renderer, weft::IVec2 corner) const;
    void make_opaque();

    weft::Level level_; ///< Only the layers that show.
    weft::Vec2 origin_;
    weft::IVec2 size_;
    std::map<weft::AssetId, weft::Image> images_;
};

} // namespace tool
