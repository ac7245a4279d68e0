#include "space.hpp"

namespace weft::detail::draw3d {

Vec3 linear(Color color) {
    static const std::array<float, 256> levels = [] {
        std::array<float, 256> table{};
        for (std::size_t index = 0; index < table.size(); ++index) {
            const float stored = static_cast<float>(index) / 255;
            table[index] = stored <= 0.04045F ? stored / 12.92F : math::pow((stored + 0.055F) / 1.055F, 2.4F);
        }
        return table;
    }();
    return {levels[color.r], levels[color.g], levels[color.b]};
}

Color srgb_of(Vec3 light, float alpha) {
    const auto curve = [](float part) {
        return part <= 0.0031308F ? part * 12.92F : 1.055F * math::pow(part, 1 / 2.4F) - 0.055F;
    };
    return Color::from_floats(curve(light.x), curve(light.y), curve(light.z), alpha);
}

Vec2 half_extent(const Camera3& camera, float aspect) {
    const float up =
        camera.orthographic_height > 0 ? camera.orthographic_height / 2 : math::tan(camera.field_of_view / 2);
    return {up * aspect, up};
}

Frustum::Frustum(const Mat4& to_clip, bool open_behind) {
    // Gribb and Hartmann: each plane is the matrix's last row plus or minus another.
    const Mat4 rows = transpose(to_clip);
    planes_ = {rows.w + rows.x, rows.w - rows.x, rows.w + rows.y,
               rows.w - rows.y, rows.w - rows.z, open_behind ? Vec4{} : rows.w + rows.z};
}

} // namespace weft::detail::draw3d
