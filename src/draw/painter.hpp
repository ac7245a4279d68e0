#pragma once

#include "layer_sort.hpp"
#include "path_painter.hpp"
#include "sprite_painter.hpp"
#include "text_painter.hpp"
#include "tile_painter.hpp"

#include <weft/draw/canvas.hpp>

namespace weft::detail {

/// Which of a canvas's calls to draw. The HUD is those in screen space on layer 0 and above, and the scene the rest.
enum class Pass : std::uint8_t { All, Scene, Hud };

/// Draws a canvas's calls in order, through each of its cameras.
class Painter {
public:
    Painter(gpu::Device device, QuadBatch& batch, ImageCache& images, Atlas& atlas, const Assets& assets);

    /// Once for each frame, however many pictures that has.
    void age() { tiles_.age(); }
    /// Once for each picture. `underlaid` says that more than its clear colour lies beneath its calls.
    void begin_frame(bool underlaid);
    /// Draws over what is there. `viewport` is as large as the canvas's letterbox.
    void paint(const Canvas& canvas, const DrawList& list, const gpu::Target* target, gpu::Region viewport, Pass pass);

private:
    using Entries = std::span<const DrawEntry>;

    struct View {
        CameraView camera;
        Projection projection;
        gpu::Region pixels;
        bool inset = false; ///< It overlaps an earlier one.
        std::size_t number = 0;
    };

    /// What the entries that a pixel-art view draws into one picture have in common.
    struct ArtPass {
        gpu::Region clip;
        Vec2 center; ///< Of the camera, once parallax is counted.
        Vec2 anchor;
        bool multiplies = false; ///< The picture multiplies what is behind it.

        friend bool operator==(const ArtPass&, const ArtPass&) = default;
    };

    /// What `paint` was given.
    struct Job {
        const Canvas* canvas = nullptr;
        const DrawList* list = nullptr;
        const gpu::Target* target = nullptr;
        gpu::Region viewport;
        Pass pass = Pass::All;
    };

    void find_views();
    /// The list's entries, with each tile layer that has `y_sort` split into what the views show of it.
    [[nodiscard]] Entries split_entries();
    [[nodiscard]] bool shows(const View& view, const DrawEntry& entry) const;
    [[nodiscard]] Projection projection_of(const DrawEntry& entry, const View& view) const;
    void paint_background(const View& view);
    void paint_screen(Entries entries);
    /// `bare` says that nothing has been drawn over the view's background yet.
    void paint_world(Entries entries, const View& view, bool bare);
    void paint_pixel_art(Entries entries, const View& view, const ArtPass& pass, Color backdrop);
    void paint_entry(const DrawEntry& entry, const Projection& view, gpu::Region clip);
    [[nodiscard]] gpu::Region clip_of(const DrawEntry& entry, gpu::Region area) const;
    [[nodiscard]] const gpu::Target& art_target(IVec2 least);

    gpu::Device device_;
    QuadBatch* batch_;
    ImageCache* images_;
    SpritePainter sprites_;
    TilePainter tiles_;
    PathPainter paths_;
    TextPainter text_;
    LayerSort sort_;
    Job job_;
    bool underlaid_ = false;
    std::vector<View> views_;
    std::vector<DrawEntry> split_;
    std::vector<gpu::Region> clips_; ///< By scope.
    std::optional<gpu::Target> art_target_;
};

} // namespace weft::detail
