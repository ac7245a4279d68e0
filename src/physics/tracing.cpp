#include "tracing.hpp"

#include "ranges.hpp"

#include <weft/core/detail/sort_stably.hpp>
#include <weft/core/text.hpp>

namespace weft::detail::physics {
namespace {

using FigureKind = Figure::Kind;

/// These keep a curve within 1/400 of its radius.
constexpr int curve_segments = 48;

/// A piece that is thinner than this part of the thickest adds nothing to a body, yet would have it always swept.
constexpr float thinnest_piece = 1.0F / 4096;

/// -0 equals 0, so a tracing that is kept for the one must be that of the other.
void drop_signs_of_zeros(Figure& figure) {
    figure.box = {figure.box.position + Vec2{}, figure.box.size + Vec2{}};
    for (Vec2& point : figure.points) point += Vec2{};
}

/// The one convex shape that a figure may be.
Geometry whole_shape_of(const Figure& figure, const ConvexPiece& first_piece) {
    const Vec2 size{math::abs(figure.box.size.x), math::abs(figure.box.size.y)};
    const float radius = math::min(size.x, size.y) / 2;
    if (figure.kind == FigureKind::Rectangle) return Box{size, figure.box.center()};
    if (figure.kind == FigureKind::Capsule) return Box{size, figure.box.center(), 0, radius};
    if (figure.kind == FigureKind::Ellipse && math::abs(size.x - size.y) <= radius / 1000)
        return Circle{radius, figure.box.center()};
    return polygon_of(first_piece);
}

} // namespace

Tracing::Tracing(const Outline& outline, bool convex) : outline_(outline), convex_(convex) {
    for (Figure& figure : outline_.figures) drop_signs_of_zeros(figure);
    fault_ = trace();
    if (!fault_.empty()) forms_.clear();
}

std::string Tracing::trace() {
    std::vector<Area> areas;
    std::vector<Chain> lines;
    std::size_t points = 0;
    for (const Figure& figure : outline_.figures) {
        if (figure.kind > FigureKind::Polyline) return "its Outline has a figure of no known kind";
        std::vector<Vec2> path = figure.path(curve_segments);
        if (!std::ranges::all_of(path, [](Vec2 point) { return in_range(point); }))
            return "its Outline has a number that is NaN, infinite or beyond a billion";
        Area area{&figure, {}};
        if (figure.kind != FigureKind::Polyline) {
            points += path.size();
            if (points > max_drawn_points)
                return concat("its Outline's closed figures have more than ", max_drawn_points, " points; split it up");
            if (!cut_into_convex(path, area.pieces))
                return "its Outline crosses itself more than a thousand times; draw it again";
        }
        // One that was drawn flat is a line.
        if (area.pieces.empty())
            lines.push_back({std::move(path), figure.kind != FigureKind::Polyline});
        else
            areas.push_back(std::move(area));
    }

    if (convex_) {
        for (const Area& area : areas)
            if (!add_whole(area)) add_pieces(area);
    } else if (areas.size() > 1 || (areas.size() == 1 && !add_whole(areas[0]))) {
        add_region(areas);
    }
    for (const Chain& line : lines) {
        if (add(line) && convex_)
            return "its Outline has a line, which cannot be part of a dynamic body or a character; draw a closed "
                   "figure with some area";
    }
    if (forms_.empty()) return "its Outline has no size; draw more than a point, or give its Collider a shape";
    return {};
}

/// False for a shape with no size.
bool Tracing::add(const Geometry& shape) {
    Form form;
    const bool sound = make_form(shape, {}, nullptr, needs_data(shape) ? &data_.emplace_back() : nullptr, form).empty();
    if (sound) forms_.push_back(form);
    return sound;
}

bool Tracing::add_whole(const Area& area) {
    const Geometry shape = whole_shape_of(*area.figure, area.pieces[0]);
    return (area.pieces.size() == 1 || !std::holds_alternative<Polygon>(shape)) && add(shape);
}

void Tracing::add_pieces(const Area& area) {
    const auto first = static_cast<std::ptrdiff_t>(forms_.size());
    for (const ConvexPiece& piece : area.pieces) add(polygon_of(piece));
    if (first == std::ssize(forms_)) return;
    // The thickest comes first, which is the one that tells whether a character is buried.
    sort_stably(std::span(forms_.begin() + first, forms_.end()), [](const Form& form) { return -bulk_of(form).inner; });
    const float least = bulk_of(forms_.begin()[first]).inner * thinnest_piece;
    while (std::ssize(forms_) > first + 1 && bulk_of(forms_.back()).inner < least) forms_.pop_back();
}

void Tracing::add_region(const std::vector<Area>& areas) {
    std::vector<ConvexPiece> pieces;
    for (const Area& area : areas) pieces.insert(pieces.end(), area.pieces.begin(), area.pieces.end());
    const Region& region = region_.emplace(std::move(pieces));
    if (!region.has_area()) return;
    FormData& data = data_.emplace_back();
    data.region = &region;
    data.bounds = region.piece_tree.bounds().joined(region.edge_tree.bounds());
    forms_.push_back({.kind = FormKind::Region, .data = &data});
}

} // namespace weft::detail::physics
