#include <weft/ui/brush.hpp>

#include <weft/core/detail/letters.hpp>

#include "gui.hpp"
#include "layout.hpp"
#include "look.hpp"

namespace weft {
namespace {

template <class Options>
void put_on_gui(Options& options, const Theme& theme) {
    options.layer = theme.layer;
    options.order = 0;
    options.space = Space::Screen;
}

std::span<const Vec2> scaled(std::span<const Vec2> points, detail::Gui& gui) {
    gui.scaled_points.clear();
    for (const Vec2 point : points) gui.scaled_points.push_back(point * gui.scale);
    return gui.scaled_points;
}

} // namespace

const Theme& Brush::theme() const {
    return gui_->theme;
}

void Brush::rect(Rect rect, RectOptions options) const {
    put_on_gui(options, theme());
    options.color = options.color.faded(opacity_);
    options.outline *= gui_->scale;
    options.corner_radius *= gui_->scale;
    canvas_->rect({rect.position * gui_->scale, rect.size * gui_->scale}, options);
}

void Brush::circle(Vec2 center, float radius, CircleOptions options) const {
    put_on_gui(options, theme());
    options.color = options.color.faded(opacity_);
    options.outline *= gui_->scale;
    canvas_->circle(center * gui_->scale, radius * gui_->scale, options);
}

void Brush::line(Vec2 from, Vec2 to, LineOptions options) const {
    put_on_gui(options, theme());
    options.color = options.color.faded(opacity_);
    options.width *= gui_->scale;
    canvas_->line(from * gui_->scale, to * gui_->scale, options);
}

void Brush::polyline(std::span<const Vec2> points, LineOptions options) const {
    put_on_gui(options, theme());
    options.color = options.color.faded(opacity_);
    options.width *= gui_->scale;
    canvas_->polyline(scaled(points, *gui_), options);
}

void Brush::polygon(std::span<const Vec2> points, PolygonOptions options) const {
    put_on_gui(options, theme());
    options.color = options.color.faded(opacity_);
    options.outline *= gui_->scale;
    canvas_->polygon(scaled(points, *gui_), options);
}

void Brush::sprite(AssetId image, Vec2 position, SpriteOptions options) const {
    put_on_gui(options, theme());
    options.y_sort = false;
    options.tint = options.tint.faded(opacity_);
    options.scale *= gui_->scale;
    canvas_->sprite(image, position * gui_->scale, options);
}

void Brush::text(std::string_view text, Vec2 position, TextOptions options) const {
    put_on_gui(options, theme());
    if (opacity_ < 1) options.color = theme().text_disabled.faded(static_cast<float>(options.color.a) / 255);
    options.size *= gui_->scale;
    options.wrap *= gui_->scale;
    canvas_->text(text, position * gui_->scale, options);
}

void Brush::clipped(Rect area, FunctionRef<void()> draw) const {
    canvas_->clipped({area.position * gui_->scale, area.size * gui_->scale}, draw);
}

TextOptions Brush::text_style() const {
    return detail::text_style(*gui_);
}

Vec2 Brush::measure(std::string_view text, const TextOptions& options) const {
    return gui_->fonts.measure(text, options);
}

void Brush::text_in(Rect area, std::string_view text, TextOptions options) const {
    constexpr std::string_view ellipsis = "…";
    options.vertical_align = Align::Center;
    options.wrap = 0;
    const auto fits = [&](std::string_view line) { return measure(line, options).x <= area.size.x + 0.5F; };

    // No font's letters are so narrow that more than this could fit, so a huge text costs no more than a long one.
    const auto enough = static_cast<std::size_t>(math::clamp(area.size.x / options.size * 32, 16, 65'536));
    const std::string_view line = text.substr(0, detail::code_point_start(text, std::min(text.find('\n'), enough)));
    if (line.size() < text.size() || !fits(line)) {
        const auto cut_at = [&](std::size_t byte) -> std::string_view {
            return gui_->cut_text.assign(line.substr(0, detail::code_point_start(line, byte))).append(ellipsis);
        };
        std::size_t fitting = 0;
        for (std::size_t too_many = line.size() + 1; too_many - fitting > 1;) {
            const std::size_t middle = (fitting + too_many) / 2;
            (fits(cut_at(middle)) ? fitting : too_many) = middle;
        }
        text = cut_at(fitting);
        if (!fits(text)) return;
    }
    this->text(text, {area.left() + area.size.x * detail::share_of(options.align), area.center().y}, options);
}

void Brush::box(Rect rect, BoxStyle style) const {
    const Theme& look = theme();
    const Skins& skins = look.skins;
    switch (style) {
    case BoxStyle::Button: {
        const bool pressed = held_ && hovered_;
        const bool lit = hovered_ || focused_;
        const Skin& skin = pressed ? skins.button_pressed : lit ? skins.button_hovered : skins.button;
        if (detail::draw_skin(*this, rect, skin.image ? skin : skins.button)) return;
        detail::draw_framed(*this, rect,
                            pressed ? look.button_pressed
                            : lit   ? look.button_hovered
                                    : look.button,
                            look.corner_radius);
        return;
    }
    case BoxStyle::Field:
        if (!detail::draw_skin(*this, rect, skins.field))
            detail::draw_framed(*this, rect, hovered_ ? look.field_hovered : look.field, detail::small_radius(look));
        return;
    case BoxStyle::Fill:
        if (!detail::draw_skin(*this, rect, skins.fill))
            this->rect(rect, {.color = lerp(look.accent, look.on_accent, hovered_ || held_ ? 0.1F : 0),
                              .corner_radius = detail::small_radius(look)});
        return;
    case BoxStyle::Thumb:
        if (!detail::draw_skin(*this, rect, skins.thumb))
            detail::draw_framed(*this, rect, lerp(look.on_accent, look.accent, hovered_ || held_ ? 0 : 0.12F),
                                std::min(look.corner_radius * 2, std::min(rect.size.x, rect.size.y) / 2));
        return;
    }
}

void Brush::focus_ring(Rect rect) const {
    if (!focused_ || detail::draw_skin(*this, rect, theme().skins.focus)) return;
    this->rect(rect, {.color = theme().focus,
                      .outline = detail::ring_width(theme()),
                      .corner_radius = detail::small_radius(theme())});
}

} // namespace weft
