#include <weft/draw/renderer.hpp>

#include "alpha.hpp"
#include "compositor.hpp"

#include <weft/core/text.hpp>

#include <algorithm>

namespace weft {

struct Renderer::State {
    State(const gpu::Device& gpu, gpu::Shader shader, const Assets& assets)
        : device(gpu), atlas(gpu), images(gpu, atlas, assets), batch(gpu, std::move(shader)),
          painter(gpu, batch, images, atlas, assets), compositor(gpu, painter, batch, images, assets) {}

    void with_stats(FunctionRef<void()> work) {
        const std::uint64_t calls_before = device.draw_calls();
        work();
        stats = batch.take_stats();
        // Post-processing draws too.
        stats.draw_calls = device.draw_calls() - calls_before;
    }

    void draw(const Canvas& canvas, const Underlay* underlay) {
        device.set_window_size(canvas.window_size());
        with_stats([&] { compositor.draw(canvas, nullptr, detail::Loading::DrawWithout, underlay); });
    }

    Result<Image> capture(const Canvas& canvas, const Underlay* underlay) {
        const IVec2 size = canvas.window_size();
        if (const int limit = device.max_texture_side(); std::max(size.x, size.y) > limit)
            return Error(
                concat("cannot take a picture of ", size.x, " x ", size.y, "; this GPU's limit is ", limit, " a side"));

        const gpu::Target target(device, size);
        with_stats([&] { compositor.draw(canvas, &target, detail::Loading::Wait, underlay); });
        Image image = device.read(&target);
        for (Color& pixel : image.pixels()) pixel = detail::unpremultiplied(pixel);
        return image;
    }

    gpu::Device device;
    detail::Atlas atlas;
    detail::ImageCache images;
    detail::QuadBatch batch;
    detail::Painter painter;
    detail::Compositor compositor;
    RenderStats stats;
};

Result<Renderer> Renderer::create(const Window& window, const Assets& assets) {
    const gpu::Device device(window);
    auto shader = detail::compile_quad_shader(device, detail::Repertoire::Shapes);
    if (!shader) return shader.error();
    return Renderer(std::make_unique<State>(device, std::move(*shader), assets));
}

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::draw(const Canvas& canvas) {
    state_->draw(canvas, nullptr);
}

void Renderer::draw(const Canvas& canvas, Underlay underlay) {
    state_->draw(canvas, &underlay);
}

void Renderer::skip(const Canvas& canvas) {
    state_->compositor.advance(canvas);
    state_->batch.take_stats();
}

Result<Image> Renderer::capture(const Canvas& canvas) {
    return state_->capture(canvas, nullptr);
}

Result<Image> Renderer::capture(const Canvas& canvas, Underlay underlay) {
    return state_->capture(canvas, &underlay);
}

void Renderer::set_image(AssetId id, const Image& image) {
    state_->compositor.set_image(id, image);
}

void Renderer::set_image(AssetId id, const Canvas& canvas) {
    state_->with_stats([&] { state_->compositor.set_image(id, canvas); });
}

gpu::Device Renderer::device() const {
    return state_->device;
}

RenderStats Renderer::stats() const {
    return state_->stats;
}

} // namespace weft
