#pragma once

#include "projection.hpp"
#include "quad_batch.hpp"

#include <weft/scene/transform.hpp>

#include <cmath>
#include <optional>

namespace weft::detail {

/// A point in double precision, which is still exact a million cells from the origin.
struct FinePoint {
    double x = 0;
    double y = 0;

    [[nodiscard]] static FinePoint of(Vec2 v) { return {static_cast<double>(v.x), static_cast<double>(v.y)}; }
    [[nodiscard]] Vec2 rounded() const { return {static_cast<float>(x), static_cast<float>(y)}; }

    friend FinePoint operator+(FinePoint a, FinePoint b) { return {a.x + b.x, a.y + b.y}; }
    friend FinePoint operator-(FinePoint a, FinePoint b) { return {a.x - b.x, a.y - b.y}; }
    friend FinePoint operator*(FinePoint a, double factor) { return {a.x * factor, a.y * factor}; }
};

/// From an entity's own coordinates to pixels, in such a way that rectangles which abut there leave no crack.
///
/// A point's pixel is the sum of a share for its x and a share for its y, each rounded so coarsely that floats add
/// them exactly. So the GPU, which finds three corners of a quad by adding, finds the very ones that its neighbours
/// have.
class Plane {
public:
    struct Bounds {
        FinePoint low;
        FinePoint high;
    };

    /// Nothing, if it has no area or is not finite.
    [[nodiscard]] static std::optional<Plane> of(const Transform& place, const Projection& view, ImageFilter filter);

    /// The upright box, in the entity's coordinates, that holds these pixels.
    [[nodiscard]] Bounds bounds_of(Rect pixels) const;
    /// How many pixels long a unit of x is, and one of y.
    [[nodiscard]] FinePoint scale() const { return scale_; }
    /// Whether a picture is drawn unfiltered. One whose texels are as large as pixels always is.
    [[nodiscard]] bool is_sharp(Vec2 size, Vec2 texels) const { return sharp_ || (one_to_one_ && size == texels); }

    /// The quad with these top left, top right and bottom left corners.
    [[nodiscard]] Corners quad(FinePoint origin, FinePoint right, FinePoint bottom) const {
        const Vec2 first = pixel(origin);
        return {first, pixel(right) - first, pixel(bottom) - first};
    }
    /// A step, in pixels and not rounded.
    [[nodiscard]] Vec2 stretch(FinePoint step) const { return (across_ * step.x + down_ * step.y).rounded(); }

private:
    [[nodiscard]] Vec2 pixel(FinePoint point) const {
        return coarse(across_ * (point.x - at_zero_.x)) + coarse(down_ * (point.y - at_zero_.y));
    }
    [[nodiscard]] Vec2 coarse(FinePoint share) const {
        const FinePoint steps{std::floor(share.x * steps_ + 0.5), std::floor(share.y * steps_ + 0.5)};
        return (steps * step_).rounded();
    }

    FinePoint across_; ///< A unit of x, in pixels.
    FinePoint down_;
    FinePoint scale_;
    FinePoint at_zero_; ///< The point that lies at pixel (0, 0).
    double steps_ = 1;  ///< To a pixel.
    double step_ = 1;
    bool sharp_ = false;
    bool one_to_one_ = false;
};

} // namespace weft::detail
