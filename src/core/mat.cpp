#include <weft/core/mat.hpp>

namespace weft {
namespace {

Vec4 extend(Vec3 v, float w) {
    return {v.x, v.y, v.z, w};
}

/// The cross products from which both the determinant and the inverse follow (Lengyel, "Foundations of Game
/// Engine Development", volume 1). They are doubles, since a product of four small scales underflows a float.
struct Cofactors {
    explicit Cofactors(const Mat4& m)
        : a(upper(m.x)), b(upper(m.y)), c(upper(m.z)), d(upper(m.w)), aw(static_cast<double>(m.x.w)),
          bw(static_cast<double>(m.y.w)), cw(static_cast<double>(m.z.w)), dw(static_cast<double>(m.w.w)) {}

    static DVec3 upper(Vec4 column) { return to_dvec3(Vec3{column.x, column.y, column.z}); }

    DVec3 a, b, c, d;
    double aw, bw, cw, dw;
    DVec3 s = cross(a, b);
    DVec3 t = cross(c, d);
    DVec3 u = a * bw - b * aw;
    DVec3 v = c * dw - d * cw;
    double determinant = dot(s, v) + dot(t, u);
};

} // namespace

Rect Affine2::transform_bounds(const Rect& rect) const {
    const Vec2 across = x * rect.size.x;
    const Vec2 down = y * rect.size.y;
    return Rect::centered(transform_point(rect.center()),
                          {math::abs(across.x) + math::abs(down.x), math::abs(across.y) + math::abs(down.y)});
}

Mat4 Mat4::from_parts(Vec3 position, Quat turn, Vec3 scale) {
    return {extend(rotate(Vec3{scale.x, 0, 0}, turn), 0), extend(rotate(Vec3{0, scale.y, 0}, turn), 0),
            extend(rotate(Vec3{0, 0, scale.z}, turn), 0), extend(position, 1)};
}

Mat4 Mat4::from_affine(const Affine2& affine) {
    return {.x = {affine.x.x, affine.x.y, 0, 0},
            .y = {affine.y.x, affine.y.y, 0, 0},
            .w = {affine.origin.x, affine.origin.y, 0, 1}};
}

Mat4 Mat4::look_at(Vec3 eye, Vec3 target, Vec3 up) {
    const Quat turn = inverse(Quat::looking(target - eye, up));
    return from_parts(rotate(-eye, turn), turn);
}

Mat4 Mat4::perspective(float vertical_fov, float aspect, float near_plane, float far_plane) {
    const float focal_length = 1 / math::tan(vertical_fov / 2);
    // Written as a ratio so that an infinite far plane needs no case of its own.
    const float ratio = near_plane / far_plane;
    return {{focal_length / aspect, 0, 0, 0},
            {0, focal_length, 0, 0},
            {0, 0, (ratio + 1) / (ratio - 1), -1},
            {0, 0, 2 * near_plane / (ratio - 1), 0}};
}

Mat4 Mat4::orthographic(float left, float right, float bottom, float top, float near_plane, float far_plane) {
    const Vec3 size{right - left, top - bottom, far_plane - near_plane};
    return {{2 / size.x, 0, 0, 0},
            {0, 2 / size.y, 0, 0},
            {0, 0, -2 / size.z, 0},
            extend(-Vec3{right + left, top + bottom, far_plane + near_plane} / size, 1)};
}

float determinant(const Affine2& m) {
    return cross(m.x, m.y);
}

float determinant(const Mat4& m) {
    return static_cast<float>(Cofactors(m).determinant);
}

Affine2 inverse(const Affine2& m) {
    const float area = determinant(m);
    if (area == 0) return Affine2::scaling({});
    Affine2 result{Vec2{m.y.y, -m.x.y} / area, Vec2{-m.y.x, m.x.x} / area, {}};
    result.origin = -result.transform_vector(m.origin);
    return result;
}

Mat4 inverse(const Mat4& m) {
    const Cofactors k(m);
    if (k.determinant == 0) return {{}, {}, {}, {}};
    const auto row = [&](DVec3 first_three, double last) {
        return extend(to_vec3(first_three / k.determinant), static_cast<float>(last / k.determinant));
    };
    return transpose({row(cross(k.b, k.v) + k.t * k.bw, -dot(k.b, k.t)), //
                      row(cross(k.v, k.a) - k.t * k.aw, dot(k.a, k.t)),  //
                      row(cross(k.d, k.u) + k.s * k.dw, -dot(k.d, k.s)), //
                      row(cross(k.u, k.c) - k.s * k.cw, dot(k.c, k.s))});
}

Mat4 transpose(const Mat4& m) {
    return {{m.x.x, m.y.x, m.z.x, m.w.x},
            {m.x.y, m.y.y, m.z.y, m.w.y},
            {m.x.z, m.y.z, m.z.z, m.w.z},
            {m.x.w, m.y.w, m.z.w, m.w.w}};
}

} // namespace weft
