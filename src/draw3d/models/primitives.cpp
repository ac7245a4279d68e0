#include <weft/draw3d/model.hpp>

namespace weft {
namespace {

constexpr std::uint32_t steps_around = 32;

/// A point of a profile that is turned about y: its distance from the axis and its height, and its normal likewise.
struct ProfilePoint {
    Vec2 place;
    Vec2 normal;
};

void add_square(ModelPart& part, Vec3 center, Vec3 normal, Vec3 up) {
    const Vec3 right = cross(up, normal);
    const auto first = static_cast<std::uint32_t>(part.vertices.size());
    for (const Vec2 uv : {Vec2{0, 0}, Vec2{0, 1}, Vec2{1, 1}, Vec2{1, 0}})
        part.vertices.push_back({center + right * (uv.x - 0.5F) + up * (0.5F - uv.y), normal, uv});
    for (const std::uint32_t corner : {0U, 1U, 2U, 0U, 2U, 3U}) part.indices.push_back(first + corner);
}

/// The profile runs down the outside. A lid shows a disc of the texture, and all else has it wrapped around.
void add_turned(ModelPart& part, std::span<const ProfilePoint> profile, bool lid = false) {
    const auto first = static_cast<std::uint32_t>(part.vertices.size());
    const auto rows = static_cast<std::uint32_t>(profile.size());
    for (std::uint32_t row = 0; row < rows; ++row) {
        const auto [place, normal] = profile[row];
        for (std::uint32_t step = 0; step <= steps_around; ++step) {
            // The seam is at the back, and its two sides are the very same points.
            const Vec2 out = -direction(math::tau * static_cast<float>(step % steps_around) / steps_around);
            const Vec3 position{out.y * place.x, place.y, out.x * place.x};
            const Vec2 uv = lid ? Vec2{0.5F + position.x, 0.5F + position.z * normal.y}
                                : Vec2{static_cast<float>(step) / steps_around,
                                       static_cast<float>(row) / static_cast<float>(rows - 1)};
            part.vertices.push_back({position, {out.y * normal.x, normal.y, out.x * normal.x}, uv});
        }
    }
    for (std::uint32_t row = 0; row + 1 < rows; ++row) {
        for (std::uint32_t step = 0; step < steps_around; ++step) {
            const std::uint32_t above = first + row * (steps_around + 1) + step;
            const std::uint32_t below = above + steps_around + 1;
            if (profile[row + 1].place.x > 0) part.indices.insert(part.indices.end(), {above, below, below + 1});
            if (profile[row].place.x > 0) part.indices.insert(part.indices.end(), {above, below + 1, above + 1});
        }
    }
}

/// Clockwise from the top of a circle.
std::vector<ProfilePoint> arc_profile(float center, float radius, float angle, int steps) {
    std::vector<ProfilePoint> profile;
    for (int step = 0; step <= steps; ++step) {
        const Vec2 turned = direction(angle * static_cast<float>(step) / static_cast<float>(steps));
        const Vec2 normal{math::abs(turned.y) < 1e-6F ? 0 : turned.y, turned.x};
        profile.push_back({Vec2{center, 0} + normal * radius, normal});
    }
    return profile;
}

void add_band(ModelPart& part, Vec2 from, Vec2 to) {
    const Vec2 normal = normalize(Vec2{from.y - to.y, to.x - from.x});
    const ProfilePoint profile[]{{from, normal}, {to, normal}};
    add_turned(part, profile, from.y == to.y);
}

} // namespace

Model make_model(Primitive primitive) {
    Model model;
    ModelPart& part = model.parts.emplace_back();
    switch (primitive) {
    case Primitive::Plane: add_square(part, {}, {0, 1, 0}, {0, 0, -1}); break;
    case Primitive::Sphere: add_turned(part, arc_profile(0, 0.5F, math::pi, 16)); break;
    case Primitive::Torus: add_turned(part, arc_profile(0.35F, 0.15F, math::tau, 16)); break;
    case Primitive::Cylinder:
        add_band(part, {0, 0.5F}, {0.5F, 0.5F});
        add_band(part, {0.5F, 0.5F}, {0.5F, -0.5F});
        add_band(part, {0.5F, -0.5F}, {0, -0.5F});
        break;
    case Primitive::Cone:
        add_band(part, {0, 0.5F}, {0.5F, -0.5F});
        add_band(part, {0.5F, -0.5F}, {0, -0.5F});
        break;
    default:
        for (const Vec3 side : {Vec3{-1, 0, 0}, Vec3{1, 0, 0}, Vec3{0, 0, -1}, Vec3{0, 0, 1}})
            add_square(part, side / 2, side, {0, 1, 0});
        for (const float y : {-1.0F, 1.0F}) add_square(part, {0, y / 2, 0}, {0, y, 0}, {0, 0, -y});
    }
    return model;
}

} // namespace weft
