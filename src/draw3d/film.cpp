#include "film.hpp"

#include "space.hpp"

#include <algorithm>

namespace weft::detail::draw3d {
namespace {

/// Makes a camera's usual bloom a clear halo.
constexpr float bloom_scale = 7;

} // namespace

const gpu::Target& Film::load(const Quality3& quality, IVec2 pixels) {
    const float resolution = limited(quality.resolution, 0.1F, 2, 1);
    const auto scaled = [&](int side) {
        return math::clamp(math::round_to_int(static_cast<float>(side) * resolution), 1, device_.max_texture_side());
    };
    const IVec2 size{scaled(pixels.x), scaled(pixels.y)};
    const int samples = std::max(quality.samples, 1);
    if (scene_ && scene_->size() == size && samples_ == samples) return *scene_;

    mapped_.reset();
    scene_.reset();
    scene_ = std::make_unique<gpu::Target>(
        device_, size,
        gpu::TargetOptions{.color = device_.light_format(), .depth = gpu::DepthBuffer::Hidden, .samples = samples});
    samples_ = samples;
    // Without a GPU, mapping a small picture and stretching its bytes costs less than one pass that does both.
    if (device_.is_software() && resolution <= 0.6F) mapped_ = std::make_unique<gpu::Target>(device_, size);
    return *scene_;
}

void Film::develop(const Camera3& camera, const Quality3& quality, const gpu::PostChain::Output& output) {
    const float exposure = limited(camera.exposure, 1e-6F, 1e6F, 1);
    const float bloom = quality.bloom ? limited(camera.bloom, 0, 100) : 0;
    post_.begin(scene_->texture(), mapped_ ? gpu::PostChain::Output{mapped_.get(), {{}, mapped_->size()}} : output,
                bloom > 0 ? 2 : 1);
    if (bloom > 0) post_.apply(Bloom{.threshold = 1 / exposure, .intensity = bloom * bloom_scale});
    post_.apply(gpu::ToneMap{.exposure = exposure, .dither = !quality.simple_shading});
    if (!mapped_) return;
    enlarger_.begin(mapped_->texture(), output, 1);
    enlarger_.skip();
}

} // namespace weft::detail::draw3d
