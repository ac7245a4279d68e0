#pragma once

#include <weft/ai/path_grid.hpp>
#include <weft/ai/path_status.hpp>

namespace weft {

namespace detail {
struct SearchProgress;
}

enum class Neighbors : std::uint8_t {
    Eight, ///< A diagonal step needs both cells beside it open, so no corner is cut.
    Four,
};

struct PathOptions {
    static constexpr const char* type_name = "weft::PathOptions";

    Neighbors neighbors = Neighbors::Eight;
    /// Uses jump point search wherever it applies: with eight neighbours, when all open cells cost the same.
    /// Otherwise the search is A*. Both find a cheapest path.
    bool jump = true;

    friend constexpr bool operator==(PathOptions, PathOptions) = default;
};

/// What a search of a grid found.
struct GridPath {
    static constexpr const char* type_name = "weft::GridPath";

    PathStatus status = PathStatus::Idle;
    /// The start, each cell where the direction changes, and the goal. Empty unless a path was found.
    std::vector<IVec2> turns;
    double cost = 0;         ///< Where every cell costs 1, its length in cells.
    std::uint64_t nodes = 0; ///< How many the search expanded.

    explicit operator bool() const { return status == PathStatus::Found; }
    /// Every cell on the way, with the start and the goal.
    [[nodiscard]] std::vector<IVec2> cells() const;

    friend bool operator==(const GridPath&, const GridPath&) = default;
};

/// A cheapest path. Which one depends only on the cells and the arguments. A start or goal that is off the map, blocked
/// or cut off from the other is reported in O(1). Any number of threads may search a grid at once.
[[nodiscard]] GridPath find_path(const PathGrid& grid, IVec2 start, IVec2 goal, PathOptions options = {});

struct SmoothOptions {
    float radius = 0; ///< Of whatever walks the path, in pixels.
};

/// Points in the world that lead along `path`, from a point in its first cell to one in its last. Turns are left out
/// wherever the straight way is clear and costs no more. Empty unless a path was found.
[[nodiscard]] std::vector<Vec2> smooth_path(const PathGrid& grid, const GridPath& path, Vec2 from, Vec2 to,
                                            SmoothOptions options = {});

/// `find_path` a few nodes at a time. It is plain data, which can be saved or rewound at any point. It keeps the grid
/// as that was at the start, so later edits do not disturb it.
class PathSearch {
public:
    static constexpr const char* type_name = "weft::PathSearch";

    PathSearch() = default;
    PathSearch(PathGrid grid, IVec2 start, IVec2 goal, PathOptions options = {});

    /// Expands at most `nodes` more. The status is `Searching` until the result is that of `find_path`.
    /// The first call after a load also repeats the work done before the save.
    GridPath advance(std::uint64_t nodes);

    [[nodiscard]] const PathGrid& grid() const { return grid_; }
    [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

    static void describe(Describe<PathSearch>& type);

private:
    PathGrid grid_;
    IVec2 start_;
    IVec2 goal_;
    PathOptions options_;
    std::uint64_t nodes_ = 0;
    std::shared_ptr<detail::SearchProgress> progress_; ///< Follows from the fields above, so it is only a cache.
};

} // namespace weft
