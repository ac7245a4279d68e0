#pragma once

// A level is worked out in full before the world is touched, so a fault leaves the world as it was. A reload compares
// two such plans.

#include "classes.hpp"
#include "component_set.hpp"

#include <weft/tilemap/levels.hpp>

namespace weft::detail::tilemap {

/// Names an entity of a file, and outlasts edits to it.
using PieceKey = Hash;

/// An entity to be.
struct Piece {
    enum class Role : std::uint8_t { Level, Layer, Object, Part };

    Role role = Role::Part;
    PieceKey key = 0;
    std::optional<PieceKey> parent;
    Hash type = 0;    ///< Of an object's class.
    Hash content = 0; ///< Of all that the editor says of an object.
    ComponentSet components;
};

struct LevelPlan {
    Level level;
    std::vector<Piece> pieces; ///< The level's own entity first, and each parent before its children.
};

/// Levels of one file that are spawned together.
struct Plan {
    std::vector<LevelPlan> levels;
    std::vector<PieceKey> referred; ///< What each stand-in for an `Entity` in the components is for.

    [[nodiscard]] Entity stand_in(PieceKey key);
    /// None for a real handle.
    [[nodiscard]] std::optional<PieceKey> stood_for(Entity entity) const;
};

/// What was asked for.
struct LevelRequest {
    static constexpr const char* type_name = "weft::LevelRequest";

    AssetId file;
    LevelOptions options;
    bool whole_world = false;
};

enum class Faults : std::uint8_t {
    Throw,
    Skip, ///< For a level that was spawned long ago, by a program whose prefabs and types may have differed.
};

[[nodiscard]] PieceKey key_of(const Level& level);

[[nodiscard]] Plan plan_levels(std::span<const Level* const> levels, const LevelRequest& request,
                               PrefabFolders& folders, Faults faults = Faults::Throw);

/// Throws, suggesting the nearest, if `options.shapes` has a name that nothing in the file has.
void check_shape_names(const LevelFile& levels, const LevelRequest& request);

} // namespace weft::detail::tilemap
