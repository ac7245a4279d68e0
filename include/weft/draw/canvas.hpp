#pragma once

#include <weft/assets/asset_id.hpp>
#include <weft/draw/detail/commands.hpp>
#include <weft/draw/draw_options.hpp>
#include <weft/draw/text.hpp>
#include <weft/draw/view.hpp>

#include <cstddef>
#include <optional>
#include <string_view>

namespace weft {

/// A frame's picture, as a list of calls for a `Renderer` to draw. It needs no window, and each call only appends
/// a record, so a headless game draws as usual. No call affects another.
///
/// There are three kinds of coordinates, all with y down:
/// - the *window's* real pixels, which device events use;
/// - the *screen*, whose size the game chooses and which is letterboxed into the window;
/// - the *world*, seen through the camera. With no camera it is the same as the screen.
class Canvas {
public:
    static constexpr bool view = true;

    Canvas() = default;
    explicit Canvas(IVec2 size) { set_size(size); }

    /// An image that is missing or corrupt is logged once and drawn as a chequered placeholder.
    /// No asset draws nothing.
    void sprite(AssetId image, Vec2 position, const SpriteOptions& options = {});
    void circle(Vec2 center, float radius, const CircleOptions& options = {});
    void rect(Rect rect, const RectOptions& options = {});
    void line(Vec2 from, Vec2 to, const LineOptions& options = {});
    void text(std::string_view text, Vec2 position, const TextOptions& options = {});

    /// Forgets the calls above, and keeps their memory and the settings below. The app does this every frame.
    void clear();
    [[nodiscard]] std::size_t command_count() const { return list_.entries.size(); }

    void set_clear_color(Color color) { clear_color_ = color; }
    [[nodiscard]] Color clear_color() const { return clear_color_; }

    /// Applies to all of the frame's world-space calls, before or after this one.
    /// Throws unless the zoom is above zero.
    void set_camera(const CameraView& camera);
    void reset_camera() { camera_.reset(); }
    [[nodiscard]] CameraView camera() const;

    /// The size of the screen. Throws unless both sides are above zero.
    void set_size(IVec2 size);
    [[nodiscard]] Vec2 size() const { return {static_cast<float>(size_.x), static_cast<float>(size_.y)}; }

    /// The size in pixels of what the screen is fitted into. Until it is set, that of the screen.
    void set_window_size(IVec2 size);
    [[nodiscard]] IVec2 window_size() const { return window_size_.value_or(size_); }
    [[nodiscard]] Letterbox letterbox() const;

    [[nodiscard]] Vec2 window_to_screen(Vec2 pixel) const;
    [[nodiscard]] Vec2 screen_to_window(Vec2 point) const;
    [[nodiscard]] Vec2 screen_to_world(Vec2 point) const;
    [[nodiscard]] Vec2 world_to_screen(Vec2 point) const;

private:
    friend class Renderer;
    void add_box(const detail::BoxCommand& box, int layer);

    detail::DrawList list_;
    Color clear_color_{18, 20, 28, 255};
    std::optional<CameraView> camera_;
    IVec2 size_{1280, 720};
    std::optional<IVec2> window_size_;
};

} // namespace weft
