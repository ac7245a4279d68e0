#pragma once

#include <weft/draw3d.hpp>
#include <weft/gpu/target.hpp>

#include <support/captured_warnings.hpp>
#include <support/errors.hpp>
#include <support/pixels.hpp>
#include <support/scratch_folder.hpp>

#include <algorithm>
#include <cmath>

namespace stage {

using namespace weft;
using support::blue;
using support::green;
using support::is_close_to;
using support::red;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

inline constexpr Mesh cube{};
inline constexpr Mesh ball{.primitive = Primitive::Sphere};
inline constexpr Mesh plane{.primitive = Primitive::Plane};
inline constexpr Sky void_sky{colors::black, colors::black, colors::black, 0, 0};
inline constexpr Color middle_gray{128, 128, 128, 255};

inline Material unlit(Color color) {
    return {.color = color, .lit = false};
}

/// A square that faces the default camera, with the top of its texture upwards.
inline Transform3 upright(DVec3 position, float side) {
    return {position, Quat::from_euler(0, math::pi / 2), {side, 1, side}};
}

/// The byte that a screen shows for this much light.
inline int shown(double light) {
    return static_cast<int>(std::lround(255 * (1.055 * std::pow(light, 1 / 2.4) - 0.055)));
}

/// How many pixels differ by more than `tolerance` in some channel.
inline int differences(const Image& a, const Image& b, int tolerance = 2) {
    int count = 0;
    for (std::size_t index = 0; index < a.pixels().size(); ++index) {
        const Color p = a.pixels()[index];
        const Color q = b.pixels()[index];
        count += std::max({std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b)}) > tolerance ? 1 : 0;
    }
    return count;
}

/// A renderer with no display and files of its own, and a dark canvas of 64 x 64, seen from 5 along z.
class Stage : public testing::Test {
protected:
    Stage() {
        canvas.set_size({64, 64});
        canvas.quality = {.shadow_size = 256, .samples = 1, .bloom = false};
        canvas.set_camera({{.position = {0, 0, 5}}, {}});
        canvas.sky(void_sky);
    }

    /// Draws the frame, and begins another.
    Image picture() {
        const IVec2 size = floor_to_int(canvas.size());
        const gpu::Target target(device, size);
        stats = renderer.draw(canvas, {.target = &target, .viewport = {{}, size}, .wait = true});
        canvas.clear();
        canvas.sky(void_sky);
        return device.read(&target);
    }

    Color middle() { return picture().at(32, 32); }

    /// The pixel that shows a point.
    [[nodiscard]] Color at(const Image& image, DVec3 point) const {
        const IVec2 pixel = floor_to_int(canvas.world_to_screen(point).value());
        return image.at(pixel.x, pixel.y);
    }

    /// Straight down at the origin, with -z up the picture, showing 8 units across.
    void look_down() {
        canvas.set_camera({{{0, 10, 0}, Quat::from_euler(0, -math::pi / 2)}, {.orthographic_height = 8}});
    }

    void add_floor() { canvas.mesh(plane, {.scale = {400, 1, 400}}, {.roughness = 1}); }

    support::ScratchFolder folder;
    support::CapturedWarnings warnings;
    Assets assets{{folder.path()}};
    Window window = Window::open({.size = {64, 64}, .hidden = true}).value();
    gpu::Device device{window};
    JobPool jobs{1};
    Renderer3 renderer{device, assets, jobs};
    Canvas3 canvas;
    RenderStats3 stats;
};

} // namespace stage
