#include "figures.hpp"
#include "profiler_views.hpp"

#include <weft/core/text.hpp>
#include <weft/ui/ui.hpp>

#include <algorithm>
#include <array>

namespace weft::detail {
namespace {

constexpr float frame_bar_width = 2;

struct Band {
    const char* name;
    Color color;
    FramePart part;

    [[nodiscard]] std::size_t bit() const { return static_cast<std::size_t>(part); }
};

/// From the bottom. Waiting is left out, since under vsync it fills every frame to the same height.
constexpr std::array<Band, 4> frame_bands{{{"ticks", colors::sky, FramePart::Ticks},
                                           {"frame", colors::lime, FramePart::Frame},
                                           {"draw", colors::gold, FramePart::Drawing},
                                           {"tools", colors::light_gray, FramePart::Tools}}};

double band_seconds(const ProfiledFrame& frame, const Band& band) {
    return frame.seconds_in(band.part) + (band.part == FramePart::Frame ? frame.seconds_in(FramePart::Controls) : 0);
}

std::size_t bars_in(Rect area, const Profile& profile) {
    return std::min(profile.frames().size(), static_cast<std::size_t>(std::max(area.size.x, 0.0F) / frame_bar_width));
}

void draw_frame_bars(const Brush& brush, const Profile& profile, std::optional<std::size_t> chosen,
                     HiddenBands hidden) {
    const Rect area = brush.bounds();
    const std::deque<ProfiledFrame>& frames = profile.frames();
    const std::size_t first = frames.size() - bars_in(area, profile);
    double longest = 0;
    for (std::size_t index = first; index < frames.size(); ++index) {
        double seconds = 0;
        for (const Band& band : frame_bands) seconds += hidden[band.bit()] ? 0 : band_seconds(frames[index], band);
        longest = std::max(longest, seconds);
    }
    // Doubling keeps the scale still while the frames vary.
    double ceiling = 0.25e-3;
    while (ceiling < longest) ceiling *= 2;

    brush.rect(area, {.color = brush.theme().field});
    for (std::size_t index = first; index < frames.size(); ++index) {
        const float x = area.right() - static_cast<float>(frames.size() - index) * frame_bar_width;
        if (index == chosen)
            brush.rect({{x, area.top()}, {frame_bar_width, area.size.y}}, {.color = brush.theme().text});
        float y = area.bottom();
        for (const Band& band : frame_bands) {
            if (hidden[band.bit()]) continue;
            const float height = static_cast<float>(band_seconds(frames[index], band) / ceiling) * area.size.y;
            y -= height;
            if (height > 0) brush.rect({{x, y}, {frame_bar_width, height}}, {.color = band.color});
        }
    }
    TextOptions style = brush.text_style();
    style.size *= 0.85F;
    style.color = brush.theme().text_muted;
    brush.text(concat(short_figure(ceiling * 1e3), " ms"), area.position + Vec2{3, 1}, style);
    brush.focus_ring(area);
}

void show_band_key(Ui& ui, const Profile& profile, std::optional<std::size_t> chosen, HiddenBands& hidden) {
    const auto row = ui.row({.spacing = 0});
    for (const Band& band : frame_bands) {
        double seconds = 0;
        for (const ProfiledFrame& frame : profile.frames()) seconds += band_seconds(frame, band);
        seconds /= static_cast<double>(std::max<std::size_t>(profile.frames().size(), 1));
        if (chosen) seconds = band_seconds(profile.frames()[*chosen], band);
        const Color color = band.color.faded(hidden[band.bit()] ? 0.45F : 1);
        const std::string text = concat(band.name, ' ', fixed_figure(seconds * 1e3, seconds < 10e-3 ? 2 : 1));
        if (ui.selectable(text, false, {.id = band.name, .color = color, .width = grow()})) hidden.flip(band.bit());
        ui.tooltip("Milliseconds in a frame. Click to hide or show them.");
    }
}

} // namespace

std::optional<std::size_t> show_frame_graph(Ui& ui, const Profile& profile, std::optional<std::size_t> chosen,
                                            HiddenBands& hidden) {
    // Frames are added only once the GUI has been drawn.
    const WidgetStatus status =
        ui.area("Frame graph", {.height = ui.theme().text_size * 5},
                [&profile, chosen, hidden](const Brush& brush) { draw_frame_bars(brush, profile, chosen, hidden); });
    show_band_key(ui, profile, chosen, hidden);
    const std::size_t bars = bars_in(status.rect, profile);
    if (!(status.pressed || status.active) || bars == 0) return {};
    const auto back = static_cast<std::size_t>(std::max(status.rect.size.x - status.pointer.x, 0.0F) / frame_bar_width);
    return profile.frames().size() - 1 - std::min(back, bars - 1);
}

} // namespace weft::detail
