#pragma once

#include <weft/assets/asset_id.hpp>
#include <weft/core/function_ref.hpp>
#include <weft/draw/detail/commands.hpp>
#include <weft/draw/detail/effects.hpp>
#include <weft/draw/draw_options.hpp>
#include <weft/draw/text.hpp>
#include <weft/draw/view.hpp>

#include <cstddef>
#include <initializer_list>
#include <list>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace weft {
namespace detail {
class Compositor;
}
class TileGrid;
struct Backdrop;
struct Parallax;
struct TileLayer;
struct Transform;

struct TargetOptions {
    bool keep = false; ///< The frame's calls draw over the target's last picture, as for paint or trails.
};

/// A frame's picture, as a list of calls for a `Renderer` to draw. It needs no window, and each call only appends
/// a record, so a headless game draws as usual. No call affects another.
///
/// There are three kinds of coordinates, all with y down:
/// - the *window's* real pixels, which device events use;
/// - the *screen*, whose size the game chooses and which is letterboxed into the window;
/// - the *world*, seen through the cameras. With no camera it is the same as the screen.
class Canvas {
public:
    static constexpr bool view = true;

    Canvas() = default;
    explicit Canvas(IVec2 size) { set_size(size); }

    /// An image that is missing or corrupt is logged once and drawn as a chequered placeholder.
    /// No asset draws nothing.
    void sprite(AssetId image, Vec2 position, const SpriteOptions& options);
    void sprite(AssetId image, Vec2 position);
    void circle(Vec2 center, float radius, const CircleOptions& options = {});
    void rect(Rect rect, const RectOptions& options = {});
    void line(Vec2 from, Vec2 to, const LineOptions& options = {});
    void triangle(Vec2 a, Vec2 b, Vec2 c, const PolygonOptions& options = {});
    /// In either direction, concave or not. Where it crosses itself, what it encloses an odd number of times is inside.
    void polygon(std::span<const Vec2> points, const PolygonOptions& options = {});
    void polygon(std::initializer_list<Vec2> points, const PolygonOptions& options = {});
    /// One line through the points, with round corners. It covers no pixel twice, even where it crosses itself.
    void polyline(std::span<const Vec2> points, const LineOptions& options = {});
    void polyline(std::initializer_list<Vec2> points, const LineOptions& options = {});
    void text(std::string_view text, Vec2 position, const TextOptions& options = {});

    /// One call for a crowd, such as particles. The arrays are copied, and the whole crowd has one place in the order,
    /// so `y_sort` does nothing. Throws if their lengths differ.
    void sprites(AssetId image, const Copies& copies, const SpriteOptions& options = {});
    void circles(float radius, const Copies& copies, const CircleOptions& options = {});

    /// The grid as it is now, in the world, with its animated tiles as they are at `seconds`. O(1): each camera later
    /// finds the cells that it sees.
    void tiles(const TileGrid& grid, const TileLayer& layer, const Transform& place, double seconds = 0);
    /// A picture in the world, which can repeat as far as each camera sees.
    void backdrop(const Backdrop& backdrop, const Transform& place);

    /// Each camera sees what `draw` draws in the world moved by this, in place of any parallax around this one.
    void parallax(const Parallax& parallax, FunctionRef<void()> draw);
    /// In a pixel-art view, what `draw` draws has squares of its own, with a corner at this point of the world. So it
    /// can move by less than a square, as what the camera follows must if it is not to waver.
    void anchored(Vec2 point, FunctionRef<void()> draw);

    /// What `draw` draws, in either space, shows only within `area` of the screen and any clip around this one.
    void clipped(Rect area, FunctionRef<void()> draw);

    /// What `draw` draws is coloured by a GLSL file's `vec4 shade(vec4 color, vec2 uv)`, in place of any shader around
    /// this one. A file that does not compile is logged, and keeps its last good version. No asset draws plainly.
    void shaded(AssetId shader, std::span<const Uniform> uniforms, FunctionRef<void()> draw);
    void shaded(AssetId shader, std::initializer_list<Uniform> uniforms, FunctionRef<void()> draw) {
        shaded(shader, std::span(uniforms), draw);
    }

    /// Passes this frame's picture through an effect, after any given before. The HUD, which is all in screen space on
    /// layer 0 and above, is then drawn over the result.
    void post(const Bloom& bloom) { effects_.post.emplace_back(bloom); }
    void post(const Blur& blur) { effects_.post.emplace_back(blur); }
    void post(const Vignette& vignette) { effects_.post.emplace_back(vignette); }
    void post(const ColorGrade& grade) { effects_.post.emplace_back(grade); }
    /// The same for a file such as `shaded` takes.
    void post(AssetId shader, std::span<const Uniform> uniforms);
    void post(AssetId shader, std::initializer_list<Uniform> uniforms = {}) { post(shader, std::span(uniforms)); }

    /// A transparent canvas whose picture is the image that sprites of `image` show. A frame's first call empties it;
    /// without one it keeps its picture. It lasts until it is dropped. Throws if an image cannot have that size.
    [[nodiscard]] Canvas& target(AssetId image, IVec2 size, const TargetOptions& options = {});
    void drop_target(AssetId image);

    /// Forgets the calls above, and keeps their memory and the settings below. The app does this every frame.
    void clear();
    [[nodiscard]] std::size_t command_count() const;

    void set_clear_color(Color color) { clear_color_ = color; }
    [[nodiscard]] Color clear_color() const { return clear_color_; }

    /// Applies to all of the frame's world-space calls, before or after this one.
    /// Throws unless the zoom is above zero.
    void set_camera(const CameraView& camera) { set_cameras({&camera, 1}); }
    /// Each shows the world in its own viewport, and later ones cover earlier ones.
    void set_cameras(std::span<const CameraView> cameras);
    void reset_camera() { cameras_.clear(); }
    /// The first camera, or with none, one that shows the world as the screen.
    [[nodiscard]] CameraView camera() const;
    [[nodiscard]] std::span<const CameraView> cameras() const { return cameras_; }
    /// The uppermost camera whose viewport holds this point of the screen, or else the first.
    [[nodiscard]] CameraView camera_at(Vec2 point) const;
    /// The smallest upright rectangle of the world that holds all that the camera shows.
    [[nodiscard]] Rect visible_world(const CameraView& camera) const;

    /// The size of the screen. Throws unless both sides are above zero.
    void set_size(IVec2 size);
    [[nodiscard]] Vec2 size() const { return {static_cast<float>(size_.x), static_cast<float>(size_.y)}; }

    /// The size in pixels of what the screen is fitted into. Until it is set, that of the screen.
    void set_window_size(IVec2 size);
    [[nodiscard]] IVec2 window_size() const { return window_size_.value_or(size_); }
    [[nodiscard]] Letterbox letterbox() const;

    [[nodiscard]] Vec2 window_to_screen(Vec2 pixel) const;
    [[nodiscard]] Vec2 screen_to_window(Vec2 point) const;
    [[nodiscard]] Vec2 screen_to_world(Vec2 point) const { return screen_to_world(point, camera_at(point)); }
    [[nodiscard]] Vec2 world_to_screen(Vec2 point) const { return world_to_screen(point, camera()); }
    [[nodiscard]] Vec2 screen_to_world(Vec2 point, const CameraView& camera) const;
    [[nodiscard]] Vec2 world_to_screen(Vec2 point, const CameraView& camera) const;

private:
    friend class detail::Compositor;
    void add_box(const detail::BoxCommand& box, const detail::Placement& placement);
    void add_path(std::span<const Vec2> points, detail::PathCommand path, const detail::Placement& placement);
    void within(const detail::DrawScope& scope, FunctionRef<void()> draw);
    void clear_effects();

    detail::DrawList list_;
    detail::EffectList effects_;
    std::list<Canvas> targets_; ///< A list, so that references to them last.
    detail::TargetState as_target_;
    Color clear_color_{18, 20, 28, 255};
    std::vector<CameraView> cameras_;
    IVec2 size_{1280, 720};
    std::optional<IVec2> window_size_;
};

} // namespace weft
