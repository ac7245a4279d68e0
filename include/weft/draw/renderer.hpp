#pragma once

#include <weft/assets/assets.hpp>
#include <weft/core/function_ref.hpp>
#include <weft/core/result.hpp>
#include <weft/draw/canvas.hpp>
#include <weft/gpu/device.hpp>
#include <weft/platform/image.hpp>
#include <weft/platform/window.hpp>

#include <cstddef>
#include <memory>

namespace weft {

/// What the last picture took.
struct RenderStats {
    std::size_t draw_calls = 0;
    std::size_t quads = 0; ///< One for each sprite, shape and glyph that was in view.
};

/// Draws what lies beneath a canvas's calls, into a region of a target, or of the window if that is null. The region
/// is as large as the canvas's letterbox and holds its clear colour. There is no depth buffer.
using Underlay = FunctionRef<void(const gpu::Target*, gpu::Region)>;

/// Draws canvases with OpenGL. Images load on first use into an atlas that they share with glyphs, so sprites,
/// shapes and text in any order are one draw call. A frame like the last allocates nothing.
///
///     canvas.set_window_size(window.pixel_size());
///     renderer.draw(canvas);
///     window.present();
class Renderer {
public:
    /// Images are found through `assets`. They do not join its records, since they cannot change a game's course.
    [[nodiscard]] static Result<Renderer> create(const Window& window, const Assets& assets = {});

    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;
    ~Renderer();

    /// Draws to the window, with a placeholder for any image that is still loading.
    void draw(const Canvas& canvas);
    /// The underlay goes through the canvas's post-processing with the rest.
    void draw(const Canvas& canvas, Underlay underlay);
    /// For a frame that is not shown: draws only what targets that keep their pictures would otherwise miss.
    void skip(const Canvas& canvas);
    /// Draws off screen at the canvas's window size, and returns the picture. Waits for its images and the GPU.
    /// Fails if that size is more than the GPU allows.
    [[nodiscard]] Result<Image> capture(const Canvas& canvas);
    [[nodiscard]] Result<Image> capture(const Canvas& canvas, Underlay underlay);

    /// From now on, sprites of `id` show this image and no file is read.
    void set_image(AssetId id, const Image& image);
    /// The same for a picture of a canvas, which stays on the GPU.
    void set_image(AssetId id, const Canvas& canvas);

    [[nodiscard]] RenderStats stats() const;
    /// What an underlay's shaders, meshes and targets must be made from.
    [[nodiscard]] gpu::Device device() const;

private:
    struct State;
    explicit Renderer(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace weft
