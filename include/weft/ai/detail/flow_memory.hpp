#pragma once

#include <weft/ai/grid_search.hpp>

#include <array>
#include <optional>

namespace weft::detail {

/// A square of a flow field. Only those that a build reaches take memory, and only those that a tick touches are
/// copied and hashed again.
struct FlowChunk {
    static constexpr const char* type_name = "weft::FlowField::Chunk";
    static constexpr std::size_t side = 32;

    std::array<std::uint32_t, side * side> costs{}; ///< In fixed point, plus one. 0 is not reached.
    std::array<std::uint8_t, side * side> ways{};   ///< A bit for each step that begins a cheapest path.
};

/// All that a build's result follows from.
struct FlowRecipe {
    static constexpr const char* type_name = "weft::FlowField::Recipe";

    std::vector<IVec2> goals;
    Neighbors neighbors = Neighbors::Eight;
    std::uint32_t limit = 0;
    std::uint64_t grid = 0; ///< Its fingerprint.

    friend bool operator==(const FlowRecipe&, const FlowRecipe&) = default;
};

struct FlowMap {
    static constexpr const char* type_name = "weft::FlowField::Map";

    FlowRecipe recipe;
    Vec2 origin;
    Vec2 cell_size;
    std::uint16_t columns = 0; ///< Of chunks.
    /// An unreached one is absent, since a save would write a blank one in full and a load would make room for it.
    std::vector<std::optional<Shared<FlowChunk>>> chunks;
};

struct FlowNode {
    static constexpr const char* type_name = "weft::FlowField::Node";

    std::uint16_t x = 0;
    std::uint16_t y = 0;
    std::uint32_t cost = 0;
};

struct FlowBuild {
    static constexpr const char* type_name = "weft::FlowField::Build";

    PathGrid grid; ///< As it was at the start.
    FlowMap map;
    std::vector<FlowNode> frontier;
};

struct FlowMemory {
    static constexpr const char* type_name = "weft::FlowField::Memory";

    Shared<FlowMap> finished;
    std::optional<FlowBuild> build;
};

} // namespace weft::detail
