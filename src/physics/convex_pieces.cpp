// Level lines through every corner and crossing cut a polygon into trapezoids, whatever is wrong with it. Each is then
// joined to the one above for as long as the two stay convex.

#include "convex_pieces.hpp"

#include "form.hpp"

#include <weft/core/detail/sort_stably.hpp>

#include <algorithm>

namespace weft::detail::physics {
namespace {

constexpr std::size_t max_crossings = 1000;

/// An edge that is not level.
struct Slant {
    Vec2d top;
    Vec2d bottom;

    [[nodiscard]] Vec2d at(double y) const {
        return y == bottom.y ? bottom : Vec2d{top.x + (bottom.x - top.x) * (y - top.y) / (bottom.y - top.y), y};
    }
};

/// How far a corner of a clockwise polygon stands out from the line between its neighbours.
double bulge(Vec2d before, Vec2d corner, Vec2d after) {
    const double chord = length(after - before);
    return chord > 0 ? cross(corner - before, after - before) / chord : 0;
}

/// From the top down. Heights that only rounding parts are made the same, or there would be a sliver between them.
std::vector<double> levels_of(std::span<const Vec2> points, double tolerance) {
    std::vector<double> levels;
    levels.reserve(points.size());
    for (const Vec2 point : points) levels.push_back(widen(point.y) + 0.0); // Which leaves no -0.
    std::ranges::sort(levels);
    std::size_t kept = 0;
    for (const double level : levels)
        if (kept == 0 || level - levels[kept - 1] > tolerance) levels[kept++] = level;
    levels.resize(kept);
    return levels;
}

/// In the order of their tops.
std::vector<Slant> slants_of(std::span<const Vec2> points, const std::vector<double>& levels) {
    const auto levelled = [&](Vec2 point) {
        return Vec2d{widen(point.x) + 0.0, std::ranges::upper_bound(levels, widen(point.y))[-1]};
    };
    std::vector<Slant> slants;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2d one = levelled(points[i]);
        const Vec2d other = levelled(points[(i + 1) % points.size()]);
        if (one.y != other.y) slants.push_back(one.y < other.y ? Slant{one, other} : Slant{other, one});
    }
    sort_stably(std::span(slants), [](const Slant& slant) { return slant.top.y; });
    return slants;
}

bool add_crossings(const std::vector<Slant>& slants, double tolerance, std::vector<double>& levels) {
    const std::size_t most = levels.size() + max_crossings;
    for (auto one = slants.begin(); one != slants.end(); ++one) {
        for (auto other = one + 1; other != slants.end() && other->top.y < one->bottom.y; ++other) {
            const double top = other->top.y;
            const double bottom = math::min(one->bottom.y, other->bottom.y);
            const double above = one->at(top).x - other->top.x;
            const double below = one->at(bottom).x - other->at(bottom).x;
            if (math::min(above, below) >= -tolerance || math::max(above, below) <= tolerance) continue;
            if (levels.size() == most) return false;
            levels.push_back(top + (bottom - top) * above / (above - below));
        }
    }
    std::ranges::sort(levels);
    levels.erase(std::ranges::unique(levels).begin(), levels.end());
    return true;
}

/// The left or the right side of a piece, from the top down.
struct Flank {
    Flank(const Slant& first, double top, double bottom) : corners{first.at(top), first.at(bottom)}, slant(&first) {}

    [[nodiscard]] double end() const { return corners.back().x; }

    /// `outward` is 1 on the right and -1 on the left.
    [[nodiscard]] bool leads_to(const Slant& next, double outward, double tolerance) const {
        return &next == slant || (corners.size() < std::size_t{Polygon::max_points / 2} &&
                                  math::abs(next.at(corners.back().y).x - end()) <= tolerance &&
                                  outward * bulge(corners.end()[-2], corners.back(), next.bottom) >= -tolerance);
    }

    void follow(const Slant& next, double bottom) {
        if (&next == slant) corners.pop_back();
        corners.push_back(next.at(bottom));
        slant = &next;
    }

    std::vector<Vec2d> corners;
    const Slant* slant;
};

/// Goes down a polygon a level at a time.
class Cutter {
public:
    Cutter(double tolerance, std::vector<ConvexPiece>& pieces) : tolerance_(tolerance), pieces_(pieces) {}

    /// `slants` reach from `top` to `bottom`, and go from left to right.
    void add_band(std::span<const Slant* const> slants, double top, double bottom) {
        std::swap(open_, above_);
        open_.clear();
        auto above = above_.begin();
        for (std::size_t i = 0; i + 1 < slants.size(); i += 2) {
            const Slant& left = *slants[i];
            const Slant& right = *slants[i + 1];
            const Extent start{left.at(top).x, right.at(top).x};
            if (math::max(start.width(), right.at(bottom).x - left.at(bottom).x) <= tolerance_) continue;
            while (above != above_.end() && above->right.end() < start.high - tolerance_) close(*above++);
            if (above != above_.end() && start.width() > tolerance_ && above->left.leads_to(left, -1, tolerance_) &&
                above->right.leads_to(right, 1, tolerance_)) {
                above->left.follow(left, bottom);
                above->right.follow(right, bottom);
                open_.push_back(std::move(*above++));
            } else {
                open_.push_back({{left, top, bottom}, {right, top, bottom}});
            }
        }
        while (above != above_.end()) close(*above++);
    }

    void finish() { add_band({}, 0, 0); }

private:
    struct Strip {
        Flank left;
        Flank right;
    };

    void close(const Strip& strip) {
        ConvexPiece piece{strip.left.corners.front()};
        piece.insert(piece.end(), strip.right.corners.begin(), strip.right.corners.end());
        piece.insert(piece.end(), strip.left.corners.rbegin(), strip.left.corners.rend() - 1);
        // Round and round, until every corner is a true one.
        for (std::size_t at = 0, sound = 0; piece.size() >= 3 && sound < piece.size(); at %= piece.size()) {
            const std::size_t count = piece.size();
            if (bulge(piece[(at + count - 1) % count], piece[at], piece[(at + 1) % count]) > tolerance_) {
                ++sound;
                ++at;
            } else {
                piece.erase(piece.begin() + static_cast<std::ptrdiff_t>(at));
                sound = 0;
            }
        }
        if (piece.size() >= 3) pieces_.push_back(std::move(piece));
    }

    double tolerance_;
    std::vector<ConvexPiece>& pieces_;
    std::vector<Strip> open_; ///< Those that reach the last level, from left to right.
    std::vector<Strip> above_;
};

/// An insertion sort, since few change places from one band to the next.
void sort_across(std::vector<const Slant*>& slants, double y) {
    const auto place = [&](const Slant* slant) { return slant->at(y).x; };
    for (auto next = slants.begin(); next != slants.end(); ++next) {
        if (next == slants.begin() || place(next[-1]) <= place(*next)) continue;
        std::rotate(std::ranges::upper_bound(slants.begin(), next, place(*next), {}, place), next, next + 1);
    }
}

} // namespace

bool cut_into_convex(std::span<const Vec2> points, std::vector<ConvexPiece>& pieces) {
    const double tolerance = rounding_of(points);
    std::vector<double> levels = levels_of(points, tolerance);
    const std::vector<Slant> slants = slants_of(points, levels);
    if (!add_crossings(slants, tolerance, levels)) return false;

    Cutter cutter(tolerance, pieces);
    std::vector<const Slant*> crossed;
    auto next = slants.begin();
    for (std::size_t band = 0; band + 1 < levels.size(); ++band) {
        const double top = levels[band];
        std::erase_if(crossed, [&](const Slant* slant) { return slant->bottom.y <= top; });
        for (; next != slants.end() && next->top.y <= top; ++next) crossed.push_back(&*next);
        sort_across(crossed, (top + levels[band + 1]) / 2);
        cutter.add_band(crossed, top, levels[band + 1]);
    }
    cutter.finish();
    return true;
}

} // namespace weft::detail::physics
