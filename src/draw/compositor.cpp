#include "compositor.hpp"

#include "alpha.hpp"

#include <weft/draw/overlay.hpp>

#include <algorithm>

weft::Canvas& weft::overlay(Canvas& beneath) {
    const IVec2 window = beneath.window_size();
    return beneath.target(detail::overlay_name(),
                          {std::min(window.x, Image::max_side), std::min(window.y, Image::max_side)});
}

namespace weft::detail {

AssetId overlay_name() {
    static const AssetId name("weft:overlay");
    return name;
}

Compositor::Compositor(const gpu::Device& device, Painter& painter, QuadBatch& batch, ImageCache& images,
                       const Assets& assets)
    : device_(device), painter_(&painter), batch_(&batch), images_(&images), assets_(assets),
      shaders_(device, images, assets) {}

void Compositor::draw(const Canvas& canvas, const gpu::Target* target, Loading loading, const Underlay* underlay) {
    forget_dropped_targets();
    painter_->age();
    images_->refresh(loading);
    draw_targets(canvas, loading);
    compose(canvas, target, chain_, underlay);
    draw_overlay(canvas, target);
}

void Compositor::draw_overlay(const Canvas& beneath, const gpu::Target* target) {
    for (const Canvas& canvas : beneath.targets_) {
        if (*canvas.as_target_.image != overlay_name() || !canvas.as_target_.open) continue;
        batch_->set_shaders(shaders_, canvas.effects_);
        painter_->paint(canvas, canvas.list_, target, {{}, canvas.window_size()}, Pass::All);
    }
}

void Compositor::set_image(AssetId id, const Image& image) {
    forget_dropped_targets();
    images_->set(id, image);
}

void Compositor::set_image(AssetId id, const Canvas& canvas) {
    forget_dropped_targets();
    images_->expect_picture(id);
    images_->refresh(Loading::Wait);
    draw_targets(canvas, Loading::Wait);
    compose(canvas, &images_->begin_picture(id, canvas.window_size()), chain_);
    images_->end_picture(id);
}

void Compositor::advance(const Canvas& canvas) {
    if (!keeps_any(canvas)) return;
    forget_dropped_targets();
    images_->refresh(Loading::Wait);
    draw_targets(canvas, Loading::Wait);
}

bool Compositor::keeps_any(const Canvas& canvas) {
    return std::ranges::any_of(canvas.targets_,
                               [](const Canvas& each) { return each.as_target_.keep || keeps_any(each); });
}

void Compositor::forget_dropped_targets() {
    std::erase_if(drawn_, [&](const auto& entry) {
        const bool dropped = entry.second.target.expired();
        if (dropped) images_->forget(entry.first);
        return dropped;
    });
}

void Compositor::draw_targets(const Canvas& parent, Loading loading) {
    for (const Canvas& canvas : parent.targets_)
        if (*canvas.as_target_.image != overlay_name()) images_->expect_picture(*canvas.as_target_.image);
    for (const Canvas& canvas : parent.targets_) {
        draw_targets(canvas, loading);
        const TargetState& state = canvas.as_target_;
        const AssetId id = *state.image;
        if (id == overlay_name()) continue;
        Drawn& drawn = drawn_[id];
        // A target is drawn again when a file arrives or changes, unless that would repeat strokes that it has kept.
        // Such a one waits for its files instead.
        const std::uint64_t files = images_->revision() + assets_.revision();
        if (drawn.target.lock() == state.image && drawn.edition == state.edition &&
            (state.keep || drawn.files == files))
            continue;

        if (state.keep) images_->refresh(Loading::Wait);
        compose(canvas, &images_->begin_picture(id, canvas.window_size()), drawn.chain);
        images_->end_picture(id);
        if (state.keep) images_->refresh(loading);
        drawn.target = state.image;
        drawn.edition = state.edition;
        drawn.files = files;
    }
}

void Compositor::compose(const Canvas& canvas, const gpu::Target* target, std::optional<gpu::PostChain>& chain,
                         const Underlay* underlay) {
    const Letterbox box = canvas.letterbox();
    const gpu::Region viewport{box.position, box.size};
    Color background = premultiplied(canvas.clear_color());
    // Some desktops would show what is behind the window.
    if (target == nullptr) background.a = 255;
    if (box.size != canvas.window_size()) device_.clear(target, {{}, canvas.window_size()}, colors::black);
    if (viewport.empty()) return;

    painter_->begin_frame(underlay != nullptr);
    batch_->set_shaders(shaders_, canvas.effects_);
    if (canvas.effects_.post.empty()) {
        device_.clear(target, viewport, background);
        if (underlay != nullptr) (*underlay)(target, viewport);
        painter_->paint(canvas, canvas.list_, target, viewport, Pass::All);
        return;
    }
    if (!chain) chain.emplace(device_);
    const gpu::Target& scene = chain->begin({target, viewport}, canvas.effects_.post.size());
    device_.clear(&scene, {{}, box.size}, background);
    if (underlay != nullptr) (*underlay)(&scene, {{}, box.size});
    painter_->paint(canvas, canvas.list_, &scene, {{}, box.size}, Pass::Scene);
    run_post(canvas, *chain);
    painter_->paint(canvas, canvas.list_, target, viewport, Pass::Hud);
}

void Compositor::run_post(const Canvas& canvas, gpu::PostChain& chain) {
    const auto apply = [&]<class Step>(const Step& step) {
        if constexpr (std::is_same_v<Step, ShaderUse>) {
            if (const ReadyShader ready = shaders_.prepare(canvas.effects_, step, ShaderRole::Post); ready.shader)
                chain.apply(*ready.shader, ready.images);
            else
                chain.skip();
        } else if constexpr (std::is_same_v<Step, Blur>) {
            chain.apply(Blur{step.radius * canvas.letterbox().scale});
        } else {
            chain.apply(step);
        }
    };
    for (const PostStep& step : canvas.effects_.post) std::visit(apply, step);
}

} // namespace weft::detail
