#pragma once

#include <weft/core/function_ref.hpp>
#include <weft/draw/draw_options.hpp>
#include <weft/draw/text.hpp>
#include <weft/ui/theme.hpp>

#include <cstddef>
#include <initializer_list>
#include <new>
#include <span>
#include <string_view>
#include <utility>

namespace weft {
class Canvas;
namespace detail {
class Gui;
}

/// The boxes that a theme has colours and skins for.
enum class BoxStyle : std::uint8_t { Button, Field, Fill, Thumb };

/// Draws one widget, once the frame is laid out. Its calls are the canvas's, in GUI units from the top left of the
/// screen. It sets their layer and space, and fades them if the widget is disabled.
class Brush {
public:
    /// Where the widget is.
    [[nodiscard]] Rect bounds() const { return bounds_; }
    [[nodiscard]] const Theme& theme() const;
    [[nodiscard]] bool hovered() const { return hovered_; }
    [[nodiscard]] bool held() const { return held_; }
    /// Whether it has the focus, and should show that.
    [[nodiscard]] bool focused() const { return focused_; }

    void rect(Rect rect, RectOptions options = {}) const;
    void circle(Vec2 center, float radius, CircleOptions options = {}) const;
    void line(Vec2 from, Vec2 to, LineOptions options = {}) const;
    void polyline(std::span<const Vec2> points, LineOptions options = {}) const;
    void polygon(std::span<const Vec2> points, PolygonOptions options = {}) const;
    void sprite(AssetId image, Vec2 position, SpriteOptions options = {}) const;
    void text(std::string_view text, Vec2 position, TextOptions options) const;
    void clipped(Rect area, FunctionRef<void()> draw) const;

    /// The theme's font, size and colour.
    [[nodiscard]] TextOptions text_style() const;
    [[nodiscard]] Vec2 measure(std::string_view text, const TextOptions& options) const;
    /// One line, halfway down `area` and along it as the options align it. It ends in an ellipsis if it is too long.
    void text_in(Rect area, std::string_view text, TextOptions options) const;
    /// A box in the theme's colours or skin, which shows whether the widget is hovered or held.
    void box(Rect rect, BoxStyle style) const;
    /// Draws nothing unless the widget is focused.
    void focus_ring(Rect rect) const;

private:
    friend class detail::Gui;
    Brush(detail::Gui& gui, Canvas& canvas) : gui_(&gui), canvas_(&canvas) {}

    detail::Gui* gui_;
    Canvas* canvas_;
    Rect bounds_;
    float opacity_ = 1;
    bool hovered_ = false;
    bool held_ = false;
    bool focused_ = false;
};

namespace detail {

/// How to keep a callable of some type in the frame's memory, and paint with it later.
struct PainterType {
    std::size_t size;
    std::size_t alignment;
    void (*move)(void* from, void* to);
    void (*paint)(const void* painter, const Brush& brush);
    void (*destroy)(void* painter);
};

template <class Paint>
inline constexpr PainterType painter_type{
    sizeof(Paint), alignof(Paint),
    [](void* from, void* to) { ::new (to) Paint(std::move(*static_cast<Paint*>(from))); },
    [](const void* painter, const Brush& brush) { (*static_cast<const Paint*>(painter))(brush); },
    [](void* painter) { static_cast<Paint*>(painter)->~Paint(); }};

} // namespace detail
} // namespace weft
