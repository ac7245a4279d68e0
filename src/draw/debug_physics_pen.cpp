#include "debug_physics_pen.hpp"

#include <algorithm>

namespace weft::detail {
namespace {

/// Further from the screen than this, lengths overflow when they are squared.
constexpr float farthest = 1e15F;

} // namespace

PhysicsPen::PhysicsPen(Canvas& canvas, const DebugView& view, const debug::PhysicsOptions& options)
    : canvas_(&canvas), options_(&options), viewport_(view.viewport()), seen_(canvas.visible_world(view.camera)),
      center_(view.camera.center), zoom_(view.zoom()), eye_{view.point(center_), -view.camera.rotation} {}

bool PhysicsPen::shows(std::span<const Vec2> points, float margin) const {
    Vec2 low{farthest, farthest};
    Vec2 high = -low;
    for (const Vec2 point : points) {
        if (!(math::abs(point.x) < farthest && math::abs(point.y) < farthest)) return false;
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
    // Room for the widest mark, an arrow's head.
    const Rect area = viewport_.grown(margin + 6 + 4 * options_->width);
    return margin < farthest && low.x < area.right() && high.x > area.left() && low.y < area.bottom() &&
           high.y > area.top();
}

bool PhysicsPen::rounded_box(Vec2 center, Vec2 size, float rotation, float rounding, Color color) {
    if (!(size.x > 0 && size.y > 0 && math::is_finite(rotation))) return false;
    const Vec2 at = on_screen(center);
    // What is thinner than a line would not show.
    const Vec2 extent{std::max(size.x * zoom_, options_->width), std::max(size.y * zoom_, options_->width)};
    if (!shows({&at, 1}, length(extent) / 2)) return false;

    RectOptions look{.color = color.faded(options_->fill),
                     .corner_radius = rounding > 0 ? std::min({rounding * zoom_, extent.x / 2, extent.y / 2}) : 0,
                     .rotation = rotation + eye_.rotation,
                     .layer = options_->layer,
                     .space = Space::Screen};
    canvas_->rect(Rect::centered(at, extent), look);
    look.color = color;
    look.outline = options_->width;
    canvas_->rect(Rect::centered(at, extent), look);
    return true;
}

void PhysicsPen::outline(Color color) {
    if (!shows(points_)) return;
    canvas_->polygon(points_, {.color = color.faded(options_->fill), .layer = options_->layer, .space = Space::Screen});
    canvas_->polygon(points_,
                     {.color = color, .outline = options_->width, .layer = options_->layer, .space = Space::Screen});
}

void PhysicsPen::round_corners(float radius) {
    corners_.assign(points_.begin(), std::unique(points_.begin(), points_.end()));
    if (corners_.size() > 1 && corners_.front() == corners_.back()) corners_.pop_back();
    const std::size_t count = corners_.size();
    float area = 0;
    for (std::size_t at = 2; at < count; ++at)
        area += cross(corners_[at - 1] - corners_[0], corners_[at] - corners_[0]);
    if (area < 0) std::ranges::reverse(corners_);

    points_.clear();
    for (std::size_t at = 0; at < count; ++at) {
        const Vec2 corner = corners_[at];
        const float from = angle_of(-perpendicular(corner - corners_[(at + count - 1) % count]));
        const float turn = math::wrap_angle(angle_of(-perpendicular(corners_[(at + 1) % count] - corner)) - from);
        const int pieces = 1 + math::floor_to_int(math::abs(turn) * 6);
        for (int piece = 0; piece <= pieces; ++piece)
            points_.push_back(corner +
                              direction(from + turn * static_cast<float>(piece) / static_cast<float>(pieces)) * radius);
    }
}

void PhysicsPen::shape(const Circle& circle, const DrawnPlace& place, Color color) {
    const Vec2 center = place.apply(circle.center);
    // The spoke shows how it has turned.
    if (rounded_box(center, Vec2{2, 2} * circle.radius, 0, circle.radius, color) &&
        circle.radius * zoom_ > 3 * options_->width)
        line(center, center + place.turn * (circle.radius - options_->width / zoom_), color, 0.7F);
}

void PhysicsPen::shape(const Box& box, const DrawnPlace& place, Color color) {
    rounded_box(place.apply(box.center), box.size, place.rotation + box.rotation, box.rounding, color);
}

void PhysicsPen::shape(const Capsule& capsule, const DrawnPlace& place, Color color) {
    const Vec2 span = capsule.to - capsule.from;
    rounded_box(place.apply(capsule.from + span / 2), Vec2{length(span), 0} + Vec2{2, 2} * capsule.radius,
                place.rotation + angle_of(span), capsule.radius, color);
}

void PhysicsPen::shape(const Polygon& polygon, const DrawnPlace& place, Color color) {
    points_.clear();
    for (const Vec2 point : polygon.points) points_.push_back(on_screen(place.apply(point)));
    if (const float radius = polygon.rounding * zoom_; radius > 0 && shows(points_, radius)) round_corners(radius);
    outline(color);
}

void PhysicsPen::shape(const Segment& segment, const DrawnPlace& place, Color color) {
    line(place.apply(segment.from), place.apply(segment.to), color, 1.5F);
}

void PhysicsPen::shape(const Chain& chain, const DrawnPlace& place, Color color) {
    const std::vector<Vec2>& points = chain.points;
    for (std::size_t at = 1; at < points.size(); ++at) shape(Segment{points[at - 1], points[at]}, place, color);
    if (chain.loop && points.size() > 2) shape(Segment{points.back(), points.front()}, place, color);
}

void PhysicsPen::shape(const Figure& figure, const DrawnPlace& place, Color color) {
    constexpr int curve_segments = 48;
    if (figure.kind == Figure::Kind::Polyline)
        shape(Chain{figure.points}, place, color);
    else if (figure.kind != Figure::Kind::Point)
        shape(Polygon{figure.path(curve_segments)}, place, color);
}

void PhysicsPen::line(Vec2 from, Vec2 to, Color color, float width) {
    const std::array ends{on_screen(from), on_screen(to)};
    if (!shows(ends)) return;
    canvas_->line(ends[0], ends[1],
                  {.color = color,
                   .width = options_->width * width,
                   .round_ends = true,
                   .layer = options_->layer,
                   .space = Space::Screen});
}

void PhysicsPen::dot(Vec2 at, Color color, float radius) {
    line(at, at, color, 2 * radius);
}

void PhysicsPen::ring(Vec2 at, Color color, float radius) {
    const Vec2 center = on_screen(at);
    if (!shows({&center, 1})) return;
    canvas_->circle(center, options_->width * radius,
                    {.color = color, .outline = options_->width, .layer = options_->layer, .space = Space::Screen});
}

void PhysicsPen::stroke(Vec2 from, Vec2 heading, Color color, float length) {
    line(from, from + heading * (length * options_->width / zoom_), color, 0.7F);
}

void PhysicsPen::coil(Vec2 from, Vec2 to, Color color) {
    constexpr int bends = 12;
    const Vec2 aside = perpendicular(normalize(to - from)) * (3 * options_->width / zoom_);
    Vec2 last = from;
    for (int bend = 0; bend < bends; ++bend) {
        const Vec2 next = lerp(from, to, (static_cast<float>(bend) + 0.5F) / bends) + (bend % 2 == 0 ? aside : -aside);
        line(last, next, color, 0.7F);
        last = next;
    }
    line(last, to, color, 0.7F);
}

void PhysicsPen::arrow(Vec2 from, Vec2 to, Color color) {
    const Vec2 tail = on_screen(from);
    const std::array ends{tail, tail + clamp_length(on_screen(to) - tail, options_->max_arrow_length)};
    if (!shows(ends) || distance(ends[0], ends[1]) < 3 * options_->width) return;
    arrow_on_screen(*canvas_, ends[0], ends[1], {color, options_->width * 0.8F, options_->layer});
}

} // namespace weft::detail
