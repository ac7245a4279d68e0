#include <weft/draw3d/canvas3.hpp>

#include "space.hpp"

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include <algorithm>
#include <array>

namespace weft {
namespace {

constexpr int most_grid_cells = 4096;

float brightness_of(const SunLight& sun) {
    return detail::draw3d::luminance(detail::draw3d::linear(sun.color)) * sun.intensity;
}

bool shines(float intensity, float range, DVec3 position) {
    return intensity > 0 && math::is_finite(intensity) && range > 0 && detail::draw3d::is_finite(position);
}

void check_camera(const Camera3& camera) {
    const auto refuse = [](const auto&... cause) { throw Error(concat("a Camera3 can show nothing: its ", cause...)); };
    if (camera.orthographic_height == 0) {
        if (!(camera.field_of_view > 0 && camera.field_of_view < math::pi))
            refuse("field_of_view is ", camera.field_of_view, ", and must be between 0 and pi radians");
        if (!(camera.near_plane > 0)) refuse("near_plane is ", camera.near_plane, ", and must be above 0");
    } else if (!(camera.orthographic_height > 0 && math::is_finite(camera.orthographic_height))) {
        refuse("orthographic_height is ", camera.orthographic_height, ", and must be finite and not negative");
    } else if (!math::is_finite(camera.far_plane - camera.near_plane)) {
        refuse("near_plane and far_plane must be finite, since it has no perspective");
    }
    if (!(camera.far_plane > camera.near_plane))
        refuse("far_plane is ", camera.far_plane, ", and must be beyond its near_plane, ", camera.near_plane);
    if (!math::is_finite(camera.viewport.right() + camera.viewport.bottom())) refuse("viewport is not finite");
}

void check_part(const ModelPart& part, std::size_t images, const std::string& where) {
    if (part.indices.size() % 3 != 0)
        throw Error(concat(where, " has ", part.indices.size(), " indices, and a triangle takes three"));
    for (const std::uint32_t index : part.indices)
        if (index >= part.vertices.size())
            throw Error(concat(where, " uses vertex ", index, ", but has ", part.vertices.size()));
    for (const auto& texture : {part.color_texture, part.glow_texture, part.finish_texture, part.normal_texture})
        if (texture && texture->image >= images)
            throw Error(concat(where, " uses image ", texture->image, ", but the model has ", images));
}

/// The renderer fits a picture into the part of its viewport that is on the screen.
Rect area_of(const CameraView3& view, Vec2 screen) {
    const Rect shown = intersection(view.camera.viewport, Rect{{}, {1, 1}});
    return {shown.position * screen, shown.size * screen};
}

} // namespace

void Canvas3::mesh(const Mesh& mesh, const Transform3& place, const Material& material) {
    if (mesh.visible) calls_.meshes.push_back({mesh, place, material});
}

void Canvas3::voxels(const voxel::Voxels& voxels, const VoxelDrawOptions& options) {
    calls_.voxels = voxels.copy();
    calls_.voxel_options = options;
}

void Canvas3::light(const SunLight& light, Vec3 direction) {
    const Vec3 along = normalize(direction);
    if (along == Vec3{} || !(light.intensity >= 0 && math::is_finite(light.intensity))) return;
    if (!calls_.sun || brightness_of(light) > brightness_of(calls_.sun->light)) calls_.sun = {light, along};
}

void Canvas3::light(const PointLight& light, DVec3 position) {
    if (shines(light.intensity, light.range, position))
        calls_.lamps.push_back({{light.color, light.intensity, light.range}, position, {}});
}

void Canvas3::light(const SpotLight& light, DVec3 position, Vec3 direction) {
    const Vec3 along = normalize(direction);
    if (shines(light.intensity, light.range, position) && along != Vec3{} && light.half_angle > 0)
        calls_.lamps.push_back({light, position, along});
}

void Canvas3::sky(const Sky& sky) {
    calls_.sky = sky;
}

void Canvas3::fog(const Fog& fog) {
    calls_.fog = fog;
}

void Canvas3::line(DVec3 from, DVec3 to, const LineOptions3& options) {
    calls_.lines.push_back({from, to, options});
}

void Canvas3::arrow(DVec3 from, DVec3 to, const LineOptions3& options) {
    line(from, to, options);
    const Quat turn = Quat::looking(to_vec3(to - from));
    const auto head = static_cast<float>(distance(from, to)) * 0.15F;
    for (const Vec2 side : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}})
        line(to, to + to_dvec3(rotate(Vec3{side.x * 0.35F, side.y * 0.35F, 1} * head, turn)), options);
}

void Canvas3::wire_box(const Transform3& place, const LineOptions3& options) {
    const auto corner = [&](unsigned bits) {
        const auto side = [&](unsigned bit) { return (bits & bit) != 0 ? 0.5F : -0.5F; };
        return place.apply({side(1), side(2), side(4)});
    };
    for (unsigned from = 0; from < 8; ++from)
        for (const unsigned axis : {1U, 2U, 4U})
            if ((from & axis) == 0) line(corner(from), corner(from | axis), options);
}

void Canvas3::wire_sphere(DVec3 center, float radius, const LineOptions3& options) {
    constexpr int steps = 48;
    const auto on_circles = [&](int step) {
        const Vec2 at = direction(math::tau * static_cast<float>(step) / steps) * radius;
        return std::array{Vec3{at.x, at.y, 0}, Vec3{at.x, 0, at.y}, Vec3{0, at.x, at.y}};
    };
    for (int step = 0; step < steps; ++step) {
        const auto from = on_circles(step);
        const auto to = on_circles(step + 1);
        for (std::size_t circle = 0; circle < from.size(); ++circle)
            line(center + to_dvec3(from[circle]), center + to_dvec3(to[circle]), options);
    }
}

void Canvas3::grid(DVec3 center, int cells, float size, const LineOptions3& options) {
    if (cells > most_grid_cells)
        throw Error(concat("a grid is ", cells, " cells across, and the limit is ", most_grid_cells));
    if (cells <= 0) return;
    const double half = cells * static_cast<double>(size) / 2;
    for (int index = 0; index <= cells; ++index) {
        const double at = index * static_cast<double>(size) - half;
        line(center + DVec3{at, 0, -half}, center + DVec3{at, 0, half}, options);
        line(center + DVec3{-half, 0, at}, center + DVec3{half, 0, at}, options);
    }
}

void Canvas3::axes(const Transform3& place) {
    arrow(place.position, place.apply({1, 0, 0}), {.color = colors::red});
    arrow(place.position, place.apply({0, 1, 0}), {.color = colors::green});
    arrow(place.position, place.apply({0, 0, 1}), {.color = colors::blue});
}

void Canvas3::clear() {
    calls_.meshes.clear();
    calls_.lamps.clear();
    calls_.lines.clear();
    calls_.sun.reset();
    calls_.sky.reset();
    calls_.fog.reset();
    calls_.voxels.reset();
}

std::size_t Canvas3::command_count() const {
    const std::array singles{calls_.sun.has_value(), calls_.sky.has_value(), calls_.fog.has_value(),
                             calls_.voxels.has_value()};
    return calls_.meshes.size() + calls_.lamps.size() + calls_.lines.size() +
           static_cast<std::size_t>(std::ranges::count(singles, true));
}

void Canvas3::set_cameras(std::span<const CameraView3> cameras) {
    for (const CameraView3& shown : cameras) check_camera(shown.camera);
    // They may be some of its own, which `assign` does not allow.
    cameras_.resize(std::max(cameras_.size(), cameras.size()));
    for (std::size_t index = 0; index < cameras.size(); ++index) cameras_[index] = cameras[index];
    cameras_.resize(cameras.size());
}

void Canvas3::set_model(AssetId name, Model model) {
    if (!name) throw Error("set_model needs a name for the model");
    for (std::size_t index = 0; index < model.parts.size(); ++index)
        check_part(model.parts[index], model.images.size(), concat("part ", index, " of model '", name.path(), "'"));
    calls_.models[name] = std::make_shared<const Model>(std::move(model));
}

void Canvas3::drop_model(AssetId name) {
    calls_.models.erase(name);
}

void Canvas3::set_size(Vec2 screen) {
    if (!(screen.x > 0 && screen.y > 0 && math::is_finite(screen.x + screen.y)))
        throw Error(concat("a Canvas3 cannot be ", screen.x, " x ", screen.y, " units"));
    size_ = screen;
}

Ray3 Canvas3::ray_at(Vec2 point) const {
    if (cameras_.empty()) return {};
    const CameraView3* chosen = &cameras_.front();
    for (const CameraView3& shown : cameras_)
        if (area_of(shown, size_).contains(point)) chosen = &shown;
    const Rect area = area_of(*chosen, size_);
    const Quat turn = normalize(chosen->place.rotation);
    const Vec2 across = area.empty() ? Vec2{}
                                     : (point - area.center()) / area.size * Vec2{2, -2} *
                                           detail::draw3d::half_extent(chosen->camera, area.size.x / area.size.y);
    if (chosen->camera.orthographic_height > 0)
        return {chosen->place.position + to_dvec3(rotate({across.x, across.y, 0}, turn)), rotate({0, 0, -1}, turn)};
    return {chosen->place.position, normalize(rotate({across.x, across.y, -1}, turn))};
}

std::optional<Vec2> Canvas3::world_to_screen(DVec3 point) const {
    if (cameras_.empty()) return std::nullopt;
    const CameraView3& shown = cameras_.front();
    const Rect area = area_of(shown, size_);
    const Vec3 seen = rotate(to_vec3(point - shown.place.position), inverse(normalize(shown.place.rotation)));
    const bool flat = shown.camera.orthographic_height > 0;
    if (area.empty() || !(-seen.z > (flat ? std::min(shown.camera.near_plane, 0.0F) : 0))) return std::nullopt;
    const Vec2 half = detail::draw3d::half_extent(shown.camera, area.size.x / area.size.y) * (flat ? 1 : -seen.z);
    return area.center() + Vec2{seen.x, -seen.y} / half * area.size / 2;
}

} // namespace weft
