#include <weft/draw/debug_ai.hpp>

#include "debug_view.hpp"

#include <weft/ai/flow_field.hpp>
#include <weft/ai/path.hpp>
#include <weft/ai/senses.hpp>
#include <weft/ecs/world.hpp>
#include <weft/scene/interpolation.hpp>

#include <algorithm>

namespace weft::debug {
namespace {

bool is_a_place(Vec2 point) {
    return math::abs(point.x) < 1e9F && math::abs(point.y) < 1e9F;
}

/// The cells of a grid that a view shows, taken in square blocks where one alone would be too small.
struct CellsInView {
    IVec2 first;
    IVec2 last{-1, -1};
    int stride = 1;

    CellsInView(const PathGrid& grid, const Rect& seen, float least_side) {
        const float side = std::min(grid.cell_size.x, grid.cell_size.y);
        if (!(side > 0) || !is_a_place(grid.cell_size) || !is_a_place(grid.origin)) return;
        stride = std::clamp(math::to_int(math::ceil(least_side / side)), 1, PathGrid::max_side);
        const IVec2 low = floor_to_int((seen.position - grid.origin) / grid.cell_size);
        const IVec2 high = floor_to_int((seen.bottom_right() - grid.origin) / grid.cell_size);
        first = IVec2{std::max(low.x, 0), std::max(low.y, 0)} / stride * stride;
        last = {std::min(high.x, grid.size().x - 1), std::min(high.y, grid.size().y - 1)};
    }
};

/// Draws in one view.
class AiPen {
public:
    AiPen(Canvas& canvas, const detail::DebugView& view, float width, int layer)
        : canvas_(canvas), view_(view), seen_(canvas.visible_world(view.camera)), zoom_(view.zoom()), width_(width),
          layer_(layer) {}

    void grid(const PathGrid& grid, const AiColors& colors) {
        const CellsInView cells(grid, seen_, 2 * width_ / zoom_);
        for (int y = cells.first.y; y <= cells.last.y; y += cells.stride) {
            for (int x = cells.first.x; x <= cells.last.x;) {
                const int start = x;
                const int cost = grid.cost({x, y});
                while (x <= cells.last.x && grid.cost({x, y}) == cost) x += cells.stride;
                if (cost == 1) continue;
                const Rect run{grid.box_of({start, y}).position, to_vec2({x - start, cells.stride}) * grid.cell_size};
                const float dearness = static_cast<float>(cost) / static_cast<float>(cost + 4);
                canvas_.rect(Rect::centered(view_.point(run.center()), run.size * zoom_),
                             {.color = cost == PathGrid::blocked ? colors.blocked : colors.costly.faded(dearness),
                              .rotation = -view_.camera.rotation,
                              .layer = layer_,
                              .space = Space::Screen});
            }
        }
    }

    void flow(const FlowField& field, const PathGrid& grid, const AiColors& colors) {
        const CellsInView cells(grid, seen_, 9 * width_ / zoom_);
        const float reach = 0.28F * static_cast<float>(cells.stride) * std::min(grid.cell_size.x, grid.cell_size.y);
        for (int y = cells.first.y; y <= cells.last.y; y += cells.stride) {
            for (int x = cells.first.x; x <= cells.last.x; x += cells.stride) {
                if (!field.next_cell({x, y})) continue;
                const auto cost = static_cast<float>(*field.cost_from({x, y}));
                const Vec2 centre = grid.center_of({x, y});
                const Vec2 way = field.direction_at(centre) * reach;
                dart(view_.point(centre - way), view_.point(centre + way),
                     lerp(colors.flow_near, colors.flow_far, cost / (cost + 10)));
            }
        }
        for (const Vec2 goal : field.goals) dot(goal, colors.flow_near, 5, width_);
    }

    void path(const Path& path, Vec2 from, const AiColors& colors) {
        if (!path.goal || !is_a_place(from)) return;
        const bool waiting = path.status == PathStatus::Idle || path.status == PathStatus::Searching;
        const bool found = path.status == PathStatus::Found;
        const Color color = found ? colors.path : waiting ? colors.waiting : colors.failed;
        points_.assign(1, view_.point(from));
        for (std::size_t index = path.next; index < path.points.size(); ++index) {
            if (!is_a_place(path.points[index])) continue;
            points_.push_back(view_.point(path.points[index]));
            dot(path.points[index], color, 1.8F, 0);
        }
        if (path.points.empty() && is_a_place(*path.goal)) points_.push_back(view_.point(*path.goal));
        if (points_.size() > 1) canvas_.polyline(points_, stroke(found ? color : color.faded(0.6F)));
        dot(*path.goal, color, 4.5F, width_);
    }

    void cone(const ViewCone& cone, const Transform& eye, const PathGrid* walls, Color color) {
        const float facing = math::wrap_angle(cone.facing + eye.rotation);
        if (!(cone.range > 0 && cone.angle > 0) || !math::is_finite(facing) || !is_a_place(eye.position)) return;
        if (distance(eye.position, seen_.clamp(eye.position)) > cone.range) return;
        const Fan fan{eye.position, std::min(cone.range, distance(eye.position, seen_.center()) + length(seen_.size)),
                      walls};
        const float angle = std::min(cone.angle, math::tau);
        const int wedges = 1 + math::to_int(angle / math::radians(2));

        points_.clear();
        if (angle < math::tau) points_.push_back(view_.point(eye.position));
        Ray last = look(fan, facing - angle / 2);
        points_.push_back(last.end);
        for (int wedge = 1; wedge <= wedges; ++wedge) {
            const Ray next =
                look(fan, facing + angle * (static_cast<float>(wedge) / static_cast<float>(wedges) - 0.5F));
            trace_rim(fan, last, next, 5);
            last = next;
        }
        canvas_.polygon(points_, {.color = color.faded(0.16F), .layer = layer_, .space = Space::Screen});
        points_.push_back(points_.front());
        canvas_.polyline(points_, stroke(color.faded(0.6F)));
    }

private:
    struct Fan {
        Vec2 eye;
        float range = 0;
        const PathGrid* walls = nullptr;
    };
    struct Ray {
        float angle = 0;
        Vec2 end; ///< On the screen.
    };

    [[nodiscard]] Ray look(const Fan& fan, float angle) const {
        const Vec2 end = fan.eye + direction(angle) * fan.range;
        return {angle, view_.point(fan.walls != nullptr ? end_of_sight(*fan.walls, fan.eye, end) : end)};
    }

    /// Adds the rim up to `to`, with more rays wherever it is not straight, so that shadows have sharp edges.
    void trace_rim(const Fan& fan, const Ray& from, const Ray& to, int halvings) {
        if (halvings > 0) {
            const Ray middle = look(fan, (from.angle + to.angle) / 2);
            if (distance(middle.end, (from.end + to.end) / 2) > width_ / 3) {
                trace_rim(fan, from, middle, halvings - 1);
                trace_rim(fan, middle, to, halvings - 1);
                return;
            }
        }
        points_.push_back(to.end);
    }

    [[nodiscard]] LineOptions stroke(Color color) const {
        return {.color = color, .width = width_, .layer = layer_, .space = Space::Screen};
    }

    /// `radius` is in line widths.
    void dot(Vec2 at, Color color, float radius, float outline) {
        if (!seen_.grown(radius * width_ / zoom_).contains(at)) return;
        canvas_.circle(view_.point(at), radius * width_,
                       {.color = color, .outline = outline, .layer = layer_, .space = Space::Screen});
    }

    /// An arrow that is cheap enough to draw in every cell.
    void dart(Vec2 tail, Vec2 tip, Color color) {
        const Vec2 head = clamp_length((tip - tail) * 0.5F, 5 * width_);
        const Vec2 neck = tip - head;
        canvas_.line(tail, neck, stroke(color));
        canvas_.triangle(tip, neck + perpendicular(head) / 2, neck - perpendicular(head) / 2,
                         {.color = color, .layer = layer_, .space = Space::Screen});
    }

    Canvas& canvas_;
    const detail::DebugView& view_;
    Rect seen_; ///< Of the world.
    float zoom_;
    float width_;
    int layer_;
    std::vector<Vec2> points_;
};

/// The resource, and then the components.
template <class T, class Visit>
void each_held(const World& world, const Visit& visit) {
    if (const T* only = world.try_resource<T>()) visit(*only);
    for (auto [entity, held] : world.query<const T>()) visit(held);
}

void draw_ai(AiPen& pen, const World& world, const AiOptions& options) {
    const auto* walls = world.try_resource<PathGrid>();
    const auto shown = [&](Entity entity, const Transform& local) {
        const auto* placed = world.try_get<WorldTransform>(entity);
        const Transform now = placed != nullptr ? *placed : local;
        return options.interpolation != nullptr ? options.interpolation->of(entity, now) : now;
    };
    if (options.grids) each_held<PathGrid>(world, [&](const PathGrid& grid) { pen.grid(grid, options.colors); });
    if (options.flow_fields) {
        each_held<FlowField>(world, [&](const FlowField& field) {
            if (const PathGrid* grid = field.grid ? world.try_get<PathGrid>(field.grid) : walls)
                pen.flow(field, *grid, options.colors);
        });
    }
    if (options.cones)
        for (auto [entity, cone, local] : world.query<const ViewCone, const Transform>())
            pen.cone(cone, shown(entity, local), walls, options.colors.cone);
    if (options.paths)
        for (auto [entity, path, local] : world.query<const Path, const Transform>())
            pen.path(path, shown(entity, local).position, options.colors);
}

} // namespace

void ai(Canvas& canvas, const World& world, const AiOptions& options) {
    if (!(options.width > 0)) return;
    detail::in_each_view(canvas, options.layer, [&](const detail::DebugView& view) {
        AiPen pen(canvas, view, options.width, options.layer);
        draw_ai(pen, world, options);
    });
}

void view_cone(Canvas& canvas, const ViewCone& cone, const Transform& eye, const PathGrid* walls,
               const MarkOptions& options) {
    if (!(options.width > 0)) return;
    detail::in_each_view(canvas, options.layer, [&](const detail::DebugView& view) {
        AiPen(canvas, view, options.width, options.layer).cone(cone, eye, walls, options.color);
    });
}

} // namespace weft::debug
