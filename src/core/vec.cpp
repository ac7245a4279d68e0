#include <weft/core/vec.hpp>

#include <algorithm>

namespace weft {
namespace {

/// Works in doubles, where the square of a float neither overflows nor vanishes.
template <class Vector, class... Floats>
Vector unit_vector(Floats... components) {
    const double size = math::sqrt((... + (static_cast<double>(components) * static_cast<double>(components))));
    if (size == 0 || !math::is_finite(size)) return {};
    return {static_cast<float>(static_cast<double>(components) / size)...};
}

} // namespace

Vec2 normalize(Vec2 v) {
    return unit_vector<Vec2>(v.x, v.y);
}

Vec3 normalize(Vec3 v) {
    return unit_vector<Vec3>(v.x, v.y, v.z);
}

Vec4 normalize(Vec4 v) {
    return unit_vector<Vec4>(v.x, v.y, v.z, v.w);
}

DVec3 normalize(DVec3 v) {
    const double largest = std::max({math::abs(v.x), math::abs(v.y), math::abs(v.z)});
    if (largest == 0) return {};
    const DVec3 scaled = v / largest;
    const double size = length(scaled);
    return math::is_finite(size) ? scaled / size : DVec3{};
}

} // namespace weft
