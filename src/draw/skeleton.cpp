#include "skeleton.hpp"

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include <algorithm>
#include <charconv>

namespace weft::detail {
namespace {

class Pen {
public:
    explicit Pen(Skeleton& skeleton) : skeleton_(&skeleton) {}

    void move(Vec2 to) { at_ = to; }

    void line(Vec2 to) {
        skeleton_->push_back({at_, to});
        at_ = to;
    }

    void curve(Vec2 first, Vec2 second, Vec2 to) {
        constexpr int steps = 24;
        const Vec2 from = at_;
        for (int step = 1; step <= steps; ++step) {
            const float t = static_cast<float>(step) / steps;
            const Vec2 middle = lerp(first, second, t);
            line(lerp(lerp(lerp(from, first, t), middle, t), lerp(middle, lerp(second, to, t), t), t));
        }
    }

    void turn_horizontally(Vec2 to) { turn({to.x, at_.y}, to); }
    void turn_vertically(Vec2 to) { turn({at_.x, to.y}, to); }

    void oval(Vec2 center, Vec2 radii) {
        move(center + Vec2{radii.x, 0});
        turn_vertically(center + Vec2{0, radii.y});
        turn_horizontally(center - Vec2{radii.x, 0});
        turn_vertically(center - Vec2{0, radii.y});
        turn_horizontally(center + Vec2{radii.x, 0});
    }

private:
    void turn(Vec2 corner, Vec2 to) {
        // A circle needs 0.552. A little more makes fuller bowls, which read better when small.
        constexpr float fullness = 0.575F;
        curve(lerp(at_, corner, fullness), lerp(to, corner, fullness), to);
    }

    Skeleton* skeleton_;
    Vec2 at_;
};

float take_number(std::string_view& path) {
    float number = 0;
    const auto [end, error] = std::from_chars(path.data(), path.data() + path.size(), number);
    if (error != std::errc()) throw Error(concat("a glyph's path lacks a number at '", path, "'"));
    path.remove_prefix(static_cast<std::size_t>(end - path.data()));
    if (path.starts_with(' ')) path.remove_prefix(1);
    return number;
}

float distance_to(const Segment& segment, Vec2 point) {
    const Vec2 along = segment.to - segment.from;
    const float t = dot(point - segment.from, along) / std::max(length_squared(along), 1e-12F);
    return distance(point, segment.from + along * std::clamp(t, 0.0F, 1.0F));
}

} // namespace

Skeleton trace(std::string_view path) {
    const auto point = [&] { return Vec2{take_number(path), take_number(path)}; };
    Skeleton skeleton;
    Pen pen(skeleton);
    for (char command = 'L'; !path.empty();) {
        if (path.front() >= 'A') {
            command = path.front();
            path.remove_prefix(1);
        }
        const Vec2 first = point();
        switch (command) {
        case 'M': pen.move(first); break;
        case 'L': pen.line(first); break;
        case 'H': pen.turn_horizontally(first); break;
        case 'V': pen.turn_vertically(first); break;
        case 'O': pen.oval(first, point()); break;
        case 'D': pen.oval(first, {1.4F, 1.4F}); break;
        case 'C': {
            const Vec2 second = point();
            pen.curve(first, second, point());
            break;
        }
        default: throw Error(concat("a glyph's path has the unknown command '", command, "'"));
        }
    }
    return skeleton;
}

Rect bounds_of(const Skeleton& skeleton) {
    if (skeleton.empty()) return {};
    Vec2 low = skeleton.front().from;
    Vec2 high = low;
    for (const auto& [from, to] : skeleton) {
        low = {std::min({low.x, from.x, to.x}), std::min({low.y, from.y, to.y})};
        high = {std::max({high.x, from.x, to.x}), std::max({high.y, from.y, to.y})};
    }
    return {low, high - low};
}

Image distance_field(const Skeleton& skeleton, IVec2 size, float scale, Vec2 origin, float range) {
    Image field(size, colors::white);
    for (const auto& [from, to] : skeleton) {
        const Segment segment{from * scale + origin, to * scale + origin};
        const Rect reach = Rect::from_corners(segment.from, segment.to).grown(range);
        const IVec2 first = floor_to_int(reach.position);
        const IVec2 last = floor_to_int(reach.bottom_right());
        for (int y = std::max(first.y, 0); y <= std::min(last.y, size.y - 1); ++y) {
            for (int x = std::max(first.x, 0); x <= std::min(last.x, size.x - 1); ++x) {
                const float away = distance_to(segment, to_vec2({x, y}) + Vec2{0.5F, 0.5F});
                std::uint8_t& nearest = field.at(x, y).r;
                nearest = std::min(nearest, to_channel(away / range * 255));
            }
        }
    }
    return field;
}

} // namespace weft::detail
