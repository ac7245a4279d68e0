// The canvas's targets, shaders and post-processing.

#include <weft/draw/canvas.hpp>

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>
#include <weft/platform/image.hpp>

#include <algorithm>
#include <limits>

namespace weft {

Uniform::Uniform(std::string_view name, Color color) : name_(name) {
    const auto share = [](std::uint8_t channel) { return static_cast<float>(channel) / 255; };
    value_ = {Kind::Color, {share(color.r), share(color.g), share(color.b), share(color.a)}};
}

detail::ShaderUse detail::EffectList::store(AssetId file, std::span<const Uniform> given) {
    const ShaderUse use{file, uniforms.size(), given.size()};
    for (const Uniform& uniform : given) {
        uniforms.push_back({names.size(), uniform.name().size(), uniform.value()});
        names += uniform.name();
    }
    return use;
}

void Canvas::shaded(AssetId shader, std::span<const Uniform> uniforms, FunctionRef<void()> draw) {
    if (shader) effects_.shaders.push_back(effects_.store(shader, uniforms));
    detail::DrawScope scope = list_.scope(list_.open_scope);
    scope.shader = shader ? static_cast<std::uint32_t>(effects_.shaders.size()) : 0;
    within(scope, draw);
}

void Canvas::post(AssetId shader, std::span<const Uniform> uniforms) {
    if (shader) effects_.post.emplace_back(effects_.store(shader, uniforms));
}

Canvas& Canvas::target(AssetId image, IVec2 size, const TargetOptions& options) {
    if (!image) throw Error("a target needs a name, for sprites to show it by");
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > Image::max_side)
        throw Error(concat("the target '", image.path(), "' cannot be ", size.x, " x ", size.y,
                           "; each side is from 1 to ", Image::max_side));

    auto found = std::ranges::find(targets_, image, [](const Canvas& each) { return *each.as_target_.image; });
    if (found == targets_.end()) {
        found = targets_.emplace(targets_.end());
        found->as_target_.image = std::make_shared<const AssetId>(image);
        found->set_clear_color(colors::transparent);
    }
    Canvas& canvas = *found;
    canvas.set_size(size);
    if (canvas.as_target_.open) return canvas;

    // Targets are drawn in the order in which a frame asks for them, so that one can show another.
    targets_.splice(targets_.end(), targets_, found);
    canvas.clear();
    canvas.as_target_.open = true;
    canvas.as_target_.keep = options.keep;
    ++canvas.as_target_.edition;
    if (!options.keep) return canvas;
    // Pixel for pixel, though the target may have more of those than screen units.
    canvas.sprite(image, canvas.window_to_screen({}),
                  {.scale = Vec2{1, 1} / canvas.letterbox().scale,
                   .pivot = {},
                   .layer = std::numeric_limits<int>::min(),
                   .space = Space::Screen});
    return canvas;
}

void Canvas::drop_target(AssetId image) {
    targets_.remove_if([&](const Canvas& each) { return *each.as_target_.image == image; });
}

void Canvas::clear_effects() {
    effects_.post.clear();
    for (Canvas& each : targets_) each.as_target_.open = false;
    // A scope that is still open goes on applying.
    if (list_.open_scope != 0) return;
    effects_.shaders.clear();
    effects_.uniforms.clear();
    effects_.names.clear();
}

} // namespace weft
