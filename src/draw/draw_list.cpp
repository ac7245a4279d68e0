#include <weft/draw/detail/commands.hpp>

#include "scenery_commands.hpp"

#include <cmath>

namespace weft::detail {

SceneryList::SceneryList() = default;
SceneryList::SceneryList(const SceneryList& other) = default;
SceneryList::SceneryList(SceneryList&& other) noexcept = default;
SceneryList& SceneryList::operator=(const SceneryList& other) = default;
SceneryList& SceneryList::operator=(SceneryList&& other) noexcept = default;
SceneryList::~SceneryList() = default;

void SceneryList::clear() {
    tiles.clear();
    backdrops.clear();
}

void DrawList::start_entry(DrawKind kind, std::size_t index, int layer, float order, Space space, Blend blend) {
    // Sorting goes by the bits, so NaN and -0 must not have places of their own.
    if (std::isnan(order) || order == 0) order = 0;
    entries.push_back({{layer, order, space, blend}, kind, open_scope, {static_cast<std::uint32_t>(index), 1}});
}

void DrawList::clear() {
    const auto empty = [](auto&... arrays) { (arrays.clear(), ...); };
    empty(entries, stamps, sprites, boxes, paths, copies, texts, scenery, cuts, points, numbers, colors, characters);
    // A scope that is still open goes on applying.
    if (open_scope == 0) scopes.clear();
}

} // namespace weft::detail
