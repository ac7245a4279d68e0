#include "path_painter.hpp"

#include "alpha.hpp"

#include <algorithm>
#include <cmath>

namespace weft::detail {
namespace {

/// A tile is cut while its pixels times its edges come to more than this: about where another quad is the cheaper.
constexpr float most_work = 4096;
constexpr float smallest_side = 4;
/// Deeper than any pixel lies in a polygon.
constexpr float filled = 1e9F;

/// Which sides of the rectangle the point is beyond.
enum Side : std::uint8_t { Left = 1, Right = 2, Above = 4, Below = 8 };

unsigned sides_of(Vec2 point, Rect area) {
    const auto flag = [](bool beyond, Side side) { return beyond ? unsigned{side} : 0U; };
    return flag(point.x < area.left(), Left) | flag(point.x > area.right(), Right) | flag(point.y < area.top(), Above) |
           flag(point.y > area.bottom(), Below);
}

bool line_crosses(Vec2 from, Vec2 to, Rect area) {
    const Vec2 normal = perpendicular(to - from);
    const float reach = dot({std::abs(normal.x), std::abs(normal.y)}, area.size / 2);
    return std::abs(dot(normal, area.center() - from)) <= reach;
}

/// Whether a ray to the right from the point meets the edge. The shader asks the same.
bool ray_meets(Vec2 point, Vec2 from, Vec2 to) {
    return (from.y > point.y) != (to.y > point.y) &&
           (dot(perpendicular(to - from), point - from) > 0) == (to.y > from.y);
}

/// Where an edge leaves a circle about the origin.
Vec2 way_out(Vec2 inside, Vec2 outside, float radius) {
    const Vec2 heading = (outside - inside) / distance(inside, outside);
    const float ahead = dot(inside, heading);
    return inside +
           heading * (std::sqrt(std::max(ahead * ahead + radius * radius - dot(inside, inside), 0.0F)) - ahead);
}

} // namespace

void PathPainter::paint(const PathCommand& path, std::span<const Vec2> points, Blend blend, const Projection& view) {
    polygon_ = path.kind == PathCommand::Kind::Polygon;
    sharp_ = view.pixel_art;
    const float width = path.width > 0 ? path.width * view.scale : 0;
    Color color = path.color;
    if (polygon_) {
        thickness_ = sharp_ && width > 0 ? std::max(width, 1.0F) : width;
    } else {
        // As with boxes, less than a pixel wide is a fainter whole pixel.
        thickness_ = std::max(width, 1.0F) / 2;
        if (width < 1) color = color.faded(width);
    }
    thickness_ = std::min(thickness_, filled);
    color_ = vertex_color(color, blend);

    const std::optional<Rect> bounds = trace(path, points, view);
    if (!bounds) return;
    const Rect ink = bounds->grown(polygon_ ? 0 : thickness_);
    whole_ = {ink.position.x, ink.position.y, ink.size.x, ink.size.y};
    const Rect seen = intersection(ink.grown(fringe), batch_->view());
    if (seen.empty()) return;
    cover(Rect::from_corners({std::floor(seen.left()), std::floor(seen.top())},
                             {std::ceil(seen.right()), std::ceil(seen.bottom())}),
          0);
}

std::optional<Rect> PathPainter::trace(const PathCommand& path, std::span<const Vec2> points, const Projection& view) {
    edges_.clear();
    Vec2 last = view.point(polygon_ ? points.back() : points.front());
    Vec2 low = last;
    Vec2 high = last;
    bool has_area = false;
    for (const Vec2 given : points) {
        const Vec2 point = view.point(given);
        if (!std::isfinite(point.x) || !std::isfinite(point.y)) return std::nullopt;
        if (point == last) continue;
        edges_.push_back({last, point});
        has_area = has_area || dot(perpendicular(edges_[0].to - edges_[0].from), point - edges_[0].from) != 0;
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
        last = point;
    }
    if (edges_.empty() && path.kind == PathCommand::Kind::RoundLine) edges_.push_back({last, last});
    if (edges_.empty() || (polygon_ && !has_area)) return std::nullopt;
    if (path.kind == PathCommand::Kind::FlatLine) flatten_ends(distance(low, high));
    return Rect::from_corners(low, high);
}

// A round corner that is nearer an end than half the line's width would bulge past it, so the line runs straight for
// that far.
void PathPainter::flatten_ends(float extent) {
    const Edge chord{edges_.front().from, edges_.back().to};
    if (extent <= 2 * thickness_ && chord.from != chord.to) edges_.assign(1, chord);
    for (int side = 0; side < 2; ++side) {
        const Vec2 end = edges_.front().from;
        const auto leaving =
            std::ranges::find_if(edges_, [&](Edge edge) { return distance(edge.to, end) > thickness_; });
        if (leaving != edges_.begin() && leaving != edges_.end()) {
            leaving->from = way_out(leaving->from - end, leaving->to - end, thickness_) + end;
            *(leaving - 1) = {end, leaving->from};
            edges_.erase(edges_.begin(), leaving - 1);
        }
        std::ranges::reverse(edges_);
        for (Edge& edge : edges_) std::swap(edge.from, edge.to);
    }
    edges_.front().flat_start = true;
    edges_.back().flat_end = true;
}

std::size_t PathPainter::narrow(Rect tile, std::size_t first) {
    const Rect around = tile.grown(fringe + thickness_);
    const std::size_t end = edges_.size();
    std::size_t nearby = 0;
    bool after_right = false;
    for (std::size_t i = first; i < end; ++i) {
        const Edge edge = edges_[i];
        const unsigned beyond = sides_of(edge.from, around) & sides_of(edge.to, around);
        if (beyond == 0 && line_crosses(edge.from, edge.to, around)) {
            ++nearby;
        } else if (!polygon_ || (beyond & (Left | Above | Below)) != 0) {
            continue;
        } else if (beyond == Right && after_right && edges_.back().to == edge.from) {
            // Rays from the tile meet a chain of edges to its right an odd number of times just when they meet
            // the line between its ends.
            edges_.back().to = edge.to;
            continue;
        }
        after_right = beyond == Right;
        edges_.push_back(edge);
    }
    return nearby;
}

// NOLINTNEXTLINE(misc-no-recursion): each step halves the tile.
void PathPainter::cover(Rect tile, std::size_t first) {
    const std::size_t own = edges_.size();
    const std::size_t nearby = narrow(tile, first);
    const std::span<const Edge> edges = std::span(edges_).subspan(own);
    const float longest = std::max(tile.size.x, tile.size.y);
    const bool costly = tile.size.x * tile.size.y * static_cast<float>(edges.size()) > most_work;

    if (nearby == 0) {
        const auto met = [&](const Edge& edge) { return ray_meets(tile.center(), edge.from, edge.to); };
        if (thickness_ == 0 && std::ranges::count_if(edges, met) % 2 == 1)
            batch_->add(nullptr, Corners::of(tile, {}, {1, 0}, {0, 1}), tile, color_, {Fill::Solid, whole_});
    } else if (costly && longest > (edges.size() > QuadBatch::most_edges ? 1 : smallest_side)) {
        const float half = std::floor(longest / 2);
        const Vec2 step = tile.size.x == longest ? Vec2{half, 0} : Vec2{0, half};
        cover({tile.position, tile.size.x == longest ? Vec2{half, tile.size.y} : Vec2{tile.size.x, half}}, own);
        cover({tile.position + step, tile.size - step}, own);
    } else {
        emit(tile, edges.first(std::min(edges.size(), QuadBatch::most_edges)));
    }
    edges_.resize(own);
}

void PathPainter::emit(Rect tile, std::span<const Edge> edges) {
    packed_.clear();
    for (const Edge& edge : edges) packed_.push_back({edge.from.x, edge.from.y, edge.to.x, edge.to.y});
    packed_.push_back(whole_);
    const Vec4 numbers{static_cast<float>(edges.size()), thickness_ > 0 ? thickness_ : filled,
                       edges.front().flat_start ? 1.0F : 0.0F, edges.back().flat_end ? 1.0F : 0.0F};
    batch_->add(nullptr, Corners::of(tile, {}, {1, 0}, {0, 1}), tile, color_,
                {polygon_ ? Fill::Polygon : Fill::Line, numbers, sharp_}, packed_);
}

} // namespace weft::detail
