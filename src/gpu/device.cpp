#include <weft/gpu/device.hpp>

#include "device_state.hpp"

#include <weft/gpu/target.hpp>

#include <epoxy/gl.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

namespace weft::gpu {
namespace {

bool names_software(std::string_view name) {
    constexpr std::array known{"llvmpipe", "softpipe", "SwiftShader", "Software Ras", "Software Ren", "Basic Render"};
    return std::ranges::any_of(known, [&](const char* part) { return name.find(part) != std::string_view::npos; });
}

Vec4 floats_of(Color color) {
    const auto share = [](std::uint8_t channel) { return static_cast<float>(channel) / 255; };
    return {share(color.r), share(color.g), share(color.b), share(color.a)};
}

bool holds_floats(const Target& target) {
    const Format format = target.texture().format();
    return format == Format::Rgba16Float || format == Format::Rgba32Float;
}

} // namespace

Region intersection(Region a, Region b) {
    const IVec2 a_end = a.position + a.size;
    const IVec2 b_end = b.position + b.size;
    const IVec2 start{std::max(a.position.x, b.position.x), std::max(a.position.y, b.position.y)};
    const IVec2 size = IVec2{std::min(a_end.x, b_end.x), std::min(a_end.y, b_end.y)} - start;
    return {start, {std::max(size.x, 0), std::max(size.y, 0)}};
}

Device::Device(const Window& window)
    : state_(std::make_shared<detail::DeviceState>(detail::DeviceState{window.gl_context(), window.pixel_size()})) {
    make_current();
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &state_->max_texture_side);
    state_->max_texture_side = std::min(state_->max_texture_side, Image::max_side);
    glGetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &state_->max_layers);
    state_->desktop = epoxy_is_desktop_gl();
    state_->software = names_software(name());
    state_->draws_floats = state_->desktop || epoxy_has_gl_extension("GL_EXT_color_buffer_float");
    state_->draws_halves = state_->draws_floats || epoxy_has_gl_extension("GL_EXT_color_buffer_half_float");
    glDisable(GL_DITHER);
}

void Device::make_current() const {
    state_->context.make_current();
    // Two devices may have one window, and then neither knows what the other has set.
    thread_local const detail::DeviceState* last_used = nullptr;
    if (std::exchange(last_used, state_.get()) != state_.get()) state_->pipeline = {};
}

int Device::max_texture_side() const {
    return state_->max_texture_side;
}

std::string Device::name() const {
    make_current();
    return reinterpret_cast<const char*>(glGetString(GL_RENDERER));
}

bool Device::is_software() const {
    return state_->software;
}

bool Device::can_draw_to(Format format) const {
    if (format == Format::Rgba16Float) return state_->draws_halves;
    if (format == Format::Rgba32Float) return state_->draws_floats;
    return format == Format::Rgba8 || format == Format::Srgba8;
}

Format Device::light_format() const {
    return can_draw_to(Format::Rgba16Float) ? Format::Rgba16Float : Format::Srgba8;
}

int Device::max_layers() const {
    return state_->max_layers;
}

void Device::set_window_size(IVec2 size) {
    state_->window_size = size;
}

std::uint64_t Device::draw_calls() const {
    return state_->draw_calls;
}

void Device::bind(const Target* target, Region region) const {
    make_current();
    glBindFramebuffer(GL_FRAMEBUFFER, target == nullptr ? 0 : target->framebuffer_.use_on(*this));
    state_->pipeline.set_viewport(state_->rows_of(target, region));
    state_->pipeline.set_scissor(state_->rows_of(target, region));
    // OpenGL ES always encodes. Elsewhere, leaving it on would change what some windows show.
    if (state_->desktop)
        state_->pipeline.set_srgb(target != nullptr && target->color_ && target->color_->format() == Format::Srgba8);
}

void Device::clear(const Target* target, Region region, Color color) {
    Vec4 value = floats_of(color);
    if (target != nullptr && target->color_ && target->color_->format() == Format::Srgba8) {
        const auto decoded = [](float part) {
            return part <= 0.04045F ? part / 12.92F : math::pow((part + 0.055F) / 1.055F, 2.4F);
        };
        value = {decoded(value.x), decoded(value.y), decoded(value.z), value.w};
    }
    clear(target, region, value);
}

void Device::clear(const Target* target, Region region, Vec4 color) {
    if (region.empty()) return;
    bind(target, region);
    glClearColor(color.x, color.y, color.z, color.w);
    glClear(GL_COLOR_BUFFER_BIT);
}

void Device::clear_depth(const Target& target, Region region, float depth) {
    if (!target.has_depth_) throw Error("a target has no depth to clear; give it some with TargetOptions::depth");
    if (region.empty()) return;
    bind(&target, region);
    state_->pipeline.set_depth({.write = true});
    glClearBufferfv(GL_DEPTH, 0, &depth);
}

void Device::resolve(const Target& target) {
    blit_samples(target);
}

void Device::blit_samples(const Target& target) const {
    if (!target.resolved_) return;
    const IVec2 size = target.size();
    bind(&target, {{}, size});
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target.resolved_->use());
    glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void Device::bind_to_read(const Target* target) const {
    if (target != nullptr) blit_samples(*target);
    bind(target, {{}, target == nullptr ? state_->window_size : target->size()});
    if (target != nullptr && target->resolved_) glBindFramebuffer(GL_FRAMEBUFFER, target->resolved_->use());
    if (state_->desktop) state_->pipeline.set_srgb(false);
}

std::vector<Vec4> Device::read_floats(const Target& target) const {
    const IVec2 size = target.size();
    std::vector<Vec4> values(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y));
    if (holds_floats(target)) {
        bind_to_read(&target);
        glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_FLOAT, values.data());
    } else {
        const Image image = read(&target);
        std::ranges::transform(image.pixels(), values.begin(), floats_of);
    }
    return values;
}

Image Device::read(const Target* target) const {
    Image image(target == nullptr ? state_->window_size : target->size());
    const IVec2 size = image.size();
    if (image.pixels().empty()) return image;
    // OpenGL ES reads floats only as floats.
    if (target != nullptr && holds_floats(*target)) {
        const auto byte = [](float part) {
            return static_cast<std::uint8_t>(part > 0 ? math::round(std::min(part, 1.0F) * 255) : 0);
        };
        std::ranges::transform(read_floats(*target), image.pixels().begin(),
                               [&](Vec4 v) { return Color{byte(v.x), byte(v.y), byte(v.z), byte(v.w)}; });
        return image;
    }
    bind_to_read(target);
    glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels().data());
    if (target == nullptr) {
        const auto row = [&](int y) { return std::span(&image.at(0, y), static_cast<std::size_t>(size.x)); };
        for (int y = 0; y < size.y / 2; ++y) std::ranges::swap_ranges(row(y), row(size.y - 1 - y));
    }
    return image;
}

} // namespace weft::gpu
