#include <weft/draw3d/renderer3.hpp>

#include "film.hpp"
#include "line_painter.hpp"
#include "mesh_painter.hpp"
#include "shadow_maps.hpp"
#include "sky_painter.hpp"
#include "voxels/voxel_painter.hpp"

#include <weft/core/text.hpp>

#include <algorithm>

namespace weft {
namespace detail::draw3d {
namespace {

/// Views that share an edge share it to the pixel.
gpu::Region region_of(const Rect& fractions, gpu::Region whole) {
    const auto corner = [&](Vec2 at) {
        const Vec2 pixel = Vec2{math::clamp(at.x, 0, 1), math::clamp(at.y, 0, 1)} * to_vec2(whole.size);
        return IVec2{math::round_to_int(pixel.x), math::round_to_int(pixel.y)};
    };
    const IVec2 first = corner(fractions.position);
    return {whole.position + first, corner(fractions.bottom_right()) - first};
}

bool has_place(const CameraView3& view) {
    const Quat turn = view.place.rotation;
    return is_finite(view.place.position) && math::is_finite(turn.x + turn.y + turn.z + turn.w);
}

std::optional<Fog> usable(std::optional<Fog> fog) {
    if (!fog || !math::is_finite(fog->start) || !math::is_finite(fog->end)) return std::nullopt;
    fog->end = std::max(fog->end, 0.0F);
    return fog;
}

} // namespace
} // namespace detail::draw3d

struct Renderer3::State {
    State(const gpu::Device& gpu_device, const Assets& assets, JobPool& jobs)
        : device(gpu_device), shaders(gpu_device, assets), meshes(gpu_device, assets, shaders),
          voxels(gpu_device, assets, shaders, jobs), sky(gpu_device, shaders), shadows(gpu_device),
          frame_buffer(gpu_device) {}

    void draw_view(const Canvas3& canvas, const CameraView3& view, detail::draw3d::Film& film,
                   const RenderOptions3& options);
    void draw_scene(const Canvas3& canvas, const detail::draw3d::Viewpoint& view, const gpu::Target& scene, bool wait);
    /// Has every painter of surfaces draw its share of a pass.
    void paint(const detail::draw3d::Pass& pass);

    gpu::Device device;
    detail::draw3d::ShaderLibrary shaders;
    detail::draw3d::MeshPainter meshes;
    detail::draw3d::VoxelPainter voxels;
    detail::draw3d::SkyPainter sky;
    std::optional<detail::draw3d::LinePainter> lines;
    detail::draw3d::ShadowMaps shadows;
    detail::draw3d::LampChooser lamps;
    gpu::Buffer frame_buffer;
    std::vector<std::unique_ptr<detail::draw3d::Film>> films;

    std::optional<Fog> fog; ///< Of the view being drawn.
    RenderStats3 stats;     ///< Of the picture being drawn.
};

void Renderer3::State::draw_view(const Canvas3& canvas, const CameraView3& view, detail::draw3d::Film& film,
                                 const RenderOptions3& options) {
    const gpu::PostChain::Output output{options.target,
                                        detail::draw3d::region_of(view.camera.viewport, options.viewport)};
    if (output.viewport.empty() || !detail::draw3d::has_place(view)) return;
    const gpu::Target& scene = film.load(canvas.quality, output.viewport.size);
    const Vec2 pixels = to_vec2(output.viewport.size);
    detail::draw3d::Viewpoint viewpoint(view, scene.size(), pixels.x / pixels.y);
    fog = voxels.fog_for(view, detail::draw3d::usable(canvas.calls().fog));
    if (fog) viewpoint.fog_end = fog->end;
    draw_scene(canvas, viewpoint, scene, options.wait);
    film.develop(view.camera, canvas.quality, output);

    if (canvas.calls().lines.empty()) return;
    if (!lines) lines.emplace(device);
    const float pixels_per_unit = static_cast<float>(options.viewport.size.y) / canvas.size().y;
    lines->draw(canvas.calls().lines, viewpoint, pixels_per_unit * static_cast<float>(scene.size().y) / pixels.y, scene,
                output);
}

void Renderer3::State::draw_scene(const Canvas3& canvas, const detail::draw3d::Viewpoint& view,
                                  const gpu::Target& scene, bool wait) {
    detail::draw3d::FrameUniforms frame = detail::draw3d::frame_uniforms(view, canvas, fog);
    frame.air_light = voxels.air_light_at(view.eye);
    lamps.choose(canvas.calls().lamps, view, frame);
    const int cascades = shadows.fit(view, canvas, frame);
    frame_buffer.set(std::as_bytes(std::span(&frame, 1)));
    meshes.gather(canvas, view, wait, [&](DVec3 place) { return voxels.light_at(place); }, stats);
    voxels.gather(view, stats);

    const std::array<const gpu::Buffer*, 1> blocks{&frame_buffer};
    detail::draw3d::Pass pass{.view = &view,
                              .to_clip = view.to_clip,
                              .simple_shading = canvas.quality.simple_shading,
                              .has_shadows = cascades > 0,
                              .has_lamps = frame.lamp_count > 0,
                              .draw = {.target = &scene,
                                       .viewport = {{}, scene.size()},
                                       .blend = gpu::Blend::Replace,
                                       .depth = {.test = gpu::DepthTest::Less, .write = true},
                                       .blocks = blocks},
                              .shadow_map = &shadows.texture(),
                              .stats = &stats};
    for (int cascade = 0; cascade < cascades; ++cascade) paint(shadows.begin(pass, frame, cascade));

    device.clear_depth(scene, pass.draw.viewport);
    paint(pass);
    sky.draw(pass);

    pass.kind = detail::draw3d::PassKind::Transparent;
    pass.draw.blend = gpu::Blend::Premultiplied;
    pass.draw.depth = {.test = gpu::DepthTest::LessOrEqual};
    paint(pass);
    device.resolve(scene);
}

void Renderer3::State::paint(const detail::draw3d::Pass& pass) {
    voxels.draw(pass);
    meshes.draw(pass);
}

Renderer3::Renderer3(const gpu::Device& device, const Assets& assets, JobPool& jobs)
    : state_(std::make_unique<State>(device, assets, jobs)) {}

Renderer3::Renderer3(Renderer3&& other) noexcept = default;
Renderer3& Renderer3::operator=(Renderer3&& other) noexcept = default;
Renderer3::~Renderer3() = default;

RenderStats3 Renderer3::draw(const Canvas3& canvas, const RenderOptions3& options) {
    State& state = *state_;
    const std::uint64_t draws_before = state.device.draw_calls();
    state.stats = {.software = state.device.is_software()};
    state.voxels.update(canvas, options.wait, state.stats);

    const std::span<const CameraView3> views = canvas.cameras();
    state.films.resize(views.size());
    for (std::size_t index = 0; index < views.size(); ++index) {
        std::unique_ptr<detail::draw3d::Film>& film = state.films[index];
        if (!film) film = std::make_unique<detail::draw3d::Film>(state.device);
        state.draw_view(canvas, views[index], *film, options);
    }

    state.meshes.end_picture();
    state.shaders.end_picture();
    state.stats.draw_calls = state.device.draw_calls() - draws_before;
    return state.stats;
}

Result<Image> Renderer3::capture(const Canvas3& canvas, IVec2 size) {
    const int limit = state_->device.max_texture_side();
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > limit)
        return Error(concat("cannot take a picture of ", size.x, " x ", size.y, "; this GPU takes from 1 to ", limit,
                            " a side"));
    const gpu::Target target(state_->device, size);
    draw(canvas, {.target = &target, .viewport = {{}, size}, .wait = true});
    return state_->device.read(&target);
}

} // namespace weft
