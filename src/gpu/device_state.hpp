#pragma once

#include <weft/gpu/device.hpp>

#include <optional>

namespace weft::gpu::detail {

/// The settings that OpenGL keeps from one draw to the next. Each is sent only when it changes.
class Pipeline {
public:
    void set_viewport(Region rows);
    void set_scissor(Region rows);
    void set_blend(Blend blend);
    void set_depth(const Depth& depth);
    void set_cull(Cull cull, bool in_window);
    void set_alpha_to_coverage(bool on);
    void set_srgb(bool on);
    void set_program(unsigned program);

private:
    std::optional<Region> viewport_;
    std::optional<Region> scissor_;
    std::optional<Blend> blend_;
    std::optional<Depth> depth_;
    std::optional<Cull> cull_;
    std::optional<bool> in_window_;
    std::optional<bool> alpha_to_coverage_;
    std::optional<bool> srgb_;
    std::optional<unsigned> program_;
};

struct DeviceState {
    GlContext context;
    IVec2 window_size;
    int max_texture_side = 0;
    int max_layers = 0;
    bool desktop = true;
    bool software = false;
    bool draws_halves = true;
    bool draws_floats = true;
    std::uint64_t draw_calls = 0;
    Pipeline pipeline;

    /// The same pixels as OpenGL counts them, which in the window is from the bottom.
    [[nodiscard]] Region rows_of(const Target* target, Region region) const {
        if (target == nullptr) region.position.y = window_size.y - region.position.y - region.size.y;
        return region;
    }
};

} // namespace weft::gpu::detail
