#pragma once

#include <platformer/common.hpp>

#include <map>

namespace platformer::bot {

/// A guess at how far everywhere in the level is from one place. It goes through open air and breakable blocks, and
/// counts it a long way to rise where there is nothing to jump from.
class Distances {
public:
    Distances(weft::World& world, Vec2 place);

    /// In pixels.
    [[nodiscard]] float from(Vec2 point) const;

private:
    weft::TileGrid grid_;
    std::map<std::pair<int, int>, int> steps_;
};

} // namespace platformer::bot
