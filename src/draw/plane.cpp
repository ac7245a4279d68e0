#include "plane.hpp"

namespace weft::detail {
namespace {

/// As fine as a rasteriser's own grid, and a float holds it exactly for 65,536 pixels.
constexpr double subpixel_steps = 256;

double fine_dot(FinePoint a, FinePoint b) {
    return a.x * b.x + a.y * b.y;
}

FinePoint quarter_turned(FinePoint axis) {
    return {-axis.y, axis.x};
}

bool is_upright(Vec2 axis) {
    return math::abs(axis.x * axis.y) < 1e-6F;
}

/// A quarter turn in floats is a hair off, which would add up far from the origin.
FinePoint straightened(Vec2 axis) {
    return FinePoint::of(is_upright(axis) ? nearest_whole(axis) : axis);
}

} // namespace

std::optional<Plane> Plane::of(const Transform& place, const Projection& view, ImageFilter filter) {
    const auto zoom = static_cast<double>(view.scale);
    const FinePoint scale = FinePoint::of(place.scale) * zoom;
    if (!std::isfinite(place.rotation) || !std::isnormal(scale.x * scale.y)) return std::nullopt;

    const Vec2 axis = place.rotation == 0 ? view.axis : view.turn(direction(place.rotation));
    const FinePoint view_axis = straightened(view.axis);
    const FinePoint offset = (FinePoint::of(place.position) - FinePoint::of(view.from)) * zoom;
    const FinePoint origin = FinePoint::of(view.to) + view_axis * offset.x + quarter_turned(view_axis) * offset.y;

    Plane plane;
    plane.across_ = straightened(axis) * scale.x;
    plane.down_ = quarter_turned(straightened(axis)) * scale.y;
    plane.scale_ = {std::abs(scale.x), std::abs(scale.y)};
    plane.at_zero_ = {-fine_dot(origin, plane.across_) / fine_dot(plane.across_, plane.across_),
                      -fine_dot(origin, plane.down_) / fine_dot(plane.down_, plane.down_)};
    if (!std::isfinite(plane.at_zero_.x + plane.at_zero_.y)) return std::nullopt;

    plane.sharp_ = view.pixel_art || filter == ImageFilter::Nearest;
    plane.one_to_one_ = is_upright(axis) && plane.scale_.x == 1 && plane.scale_.y == 1;
    // Unfiltered texels are all one size only if a quad's edges lie between pixels.
    plane.steps_ = plane.one_to_one_ || (plane.sharp_ && is_upright(axis)) ? 1 : subpixel_steps;
    plane.step_ = 1 / plane.steps_;
    return plane;
}

Plane::Bounds Plane::bounds_of(Rect pixels) const {
    // Rounding moves an edge by up to half a pixel.
    const Rect wider = pixels.grown(1);
    const FinePoint middle = FinePoint::of(wider.center());
    const FinePoint half = FinePoint::of(wider.size / 2);
    const FinePoint to_x = across_ * (1 / fine_dot(across_, across_));
    const FinePoint to_y = down_ * (1 / fine_dot(down_, down_));
    const auto reach = [&](FinePoint to) { return fine_dot(half, {std::abs(to.x), std::abs(to.y)}); };
    const FinePoint center = at_zero_ + FinePoint{fine_dot(middle, to_x), fine_dot(middle, to_y)};
    return {center - FinePoint{reach(to_x), reach(to_y)}, center + FinePoint{reach(to_x), reach(to_y)}};
}

} // namespace weft::detail
