#pragma once

#include <weft/assets/assets.hpp>
#include <weft/draw3d/canvas3.hpp>
#include <weft/gpu/device.hpp>

#include <memory>

namespace weft {

struct RenderOptions3 {
    const gpu::Target* target = nullptr; ///< The window, if null.
    gpu::Region viewport;
    bool wait = false; ///< For every model, image and chunk, in place of drawing without them.
};

/// Draws 3D canvases with OpenGL: shadows, then solids, the sky and what is seen through, all in linear light with no
/// upper bound, and then bloom, tone mapping and lines. A frame like the last allocates nothing.
class Renderer3 {
public:
    /// Files are found through `assets`, and do not join its records. The pool must outlive it.
    Renderer3(const gpu::Device& device, const Assets& assets, JobPool& jobs);
    Renderer3(Renderer3&& other) noexcept;
    Renderer3& operator=(Renderer3&& other) noexcept;
    ~Renderer3();

    /// A file that is missing or broken is logged once, and drawn as a placeholder or as its last good version.
    RenderStats3 draw(const Canvas3& canvas, const RenderOptions3& options);
    /// Draws off screen, waits for everything, and returns the picture.
    [[nodiscard]] Result<Image> capture(const Canvas3& canvas, IVec2 size);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace weft
