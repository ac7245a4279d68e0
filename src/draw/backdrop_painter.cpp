#include "backdrop_painter.hpp"

#include "alpha.hpp"
#include "image_part.hpp"
#include "plane.hpp"
#include "scenery_commands.hpp"

#include <algorithm>

namespace weft::detail {
namespace {

/// In pixels. No finer pattern can show, so smaller copies are enlarged, and the view bounds their number.
constexpr double shortest_repeat = 2;

/// The copies along one axis.
struct Repeats {
    double length = 0;
    double first = 0;
    int count = 1;

    [[nodiscard]] double edge(int index) const { return (first + index) * length; }
};

/// Those that cover `low` to `high`, where a unit is `scale` pixels long.
Repeats repeats_over(double low, double high, double length, double scale, Rect view) {
    const double doublings = std::ceil(std::log2(shortest_repeat / std::abs(length * scale)));
    if (doublings > 0) length *= std::exp2(doublings);
    const double first = std::floor(std::min(low / length, high / length));
    const double end = std::ceil(std::max(low / length, high / length));
    // Absurdly far from the entity, rounding alone can set the two a long way apart.
    const int most = math::to_int(view.size.x + view.size.y) + 2;
    return {length, first, std::min(math::to_int(end - first), most)};
}

} // namespace

void paint_backdrop(QuadBatch& batch, ImageCache& images, const BackdropCommand& command, const Projection& view) {
    const Backdrop& backdrop = command.backdrop;
    const std::optional<Plane> plane = Plane::of(command.place, view, backdrop.filter);
    ImagePart part = part_of(images.get(backdrop.image), backdrop.region);
    const Vec2 size = backdrop.size == Vec2{} ? part.region.size : backdrop.size;
    const FinePoint sides = FinePoint::of(size);
    if (!plane || !std::isnormal(sides.x * sides.y)) return;
    part.style.sharp = plane->is_sharp(size, part.source.size);

    const auto [low, high] = plane->bounds_of(batch.view());
    const Repeats columns =
        backdrop.repeat_x ? repeats_over(low.x, high.x, sides.x, plane->scale().x, batch.view()) : Repeats{sides.x};
    const Repeats rows =
        backdrop.repeat_y ? repeats_over(low.y, high.y, sides.y, plane->scale().y, batch.view()) : Repeats{sides.y};
    const Color color = vertex_color(backdrop.tint, backdrop.blend);
    for (int y = 0; y < rows.count; ++y) {
        for (int x = 0; x < columns.count; ++x) {
            const FinePoint corner{columns.edge(x), rows.edge(y)};
            const Corners quad = plane->quad(corner, {columns.edge(x + 1), corner.y}, {corner.x, rows.edge(y + 1)});
            if (batch.in_view(quad)) batch.add(part.texture, quad, part.source, color, part.style);
        }
    }
}

} // namespace weft::detail
