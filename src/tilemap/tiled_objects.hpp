#pragma once

#include "tiled_geometry.hpp"
#include "tiled_library.hpp"

namespace weft::detail::tilemap::tiled {

/// An object as it is written, but for its id and its place. A template is one too.
struct Draft {
    std::string name;
    std::string type;
    Vec2 size;
    float degrees = 0;
    float opacity = 1;
    bool visible = true;
    Figure figure{Figure::Kind::Rectangle};
    std::optional<Caption> caption;
    TileRef tile;
    Tile flips;
    Properties properties;
};

class ObjectReader {
public:
    ObjectReader(Library& library, const Geometry& geometry, const Palette& palette)
        : library_(library), geometry_(geometry), palette_(palette) {}

    /// Fills in `objects` and `y_sort`. An object that has no id is left with none.
    void read(const Node& group, LevelLayer& layer);

private:
    /// `draft`, with all that the object says laid over it.
    [[nodiscard]] Draft overlaid(Draft draft, const Node& object, const Palette& palette) const;
    [[nodiscard]] Draft template_of(const Node& object);
    void place_tile(const Node& node, const Draft& draft, LevelObject& object) const;
    void place_figure(const Draft& draft, LevelObject& object) const;

    Library& library_;
    const Geometry& geometry_;
    const Palette& palette_;
    std::map<AssetId, Draft> templates_;
};

} // namespace weft::detail::tilemap::tiled
