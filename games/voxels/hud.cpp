// The crosshair and the hotbar.

#include "hotbar.hpp"
#include "view.hpp"

#include <weft/app/settings.hpp>

#include <algorithm>

namespace voxels {
namespace {

constexpr auto on_screen = weft::Space::Screen;
constexpr float slot_size = 58;

void draw_crosshair(Canvas& canvas) {
    for (const auto& [grown, color] : {std::pair(2.0F, inks::soil.with_alpha(0.35F)), std::pair(0.0F, inks::chalk)})
        for (const Vec2 size : {Vec2{16, 2}, Vec2{2, 16}})
            canvas.rect(Rect::centered(canvas.size() / 2, size + Vec2{grown, grown}),
                        {.color = color, .space = on_screen});
}

void draw_hotbar(const Hotbar& hotbar, const Voxels& land, Canvas& canvas) {
    const Rect bar = Rect::centered({canvas.size().x / 2, canvas.size().y - 44}, {slot_size * Hotbar::size, slot_size});
    canvas.rect(bar.grown(4), {.color = inks::soil.with_alpha(0.6F), .corner_radius = 9, .space = on_screen});
    for (std::size_t index = 0; index < Hotbar::size; ++index) {
        const Rect slot{bar.position + Vec2{slot_size * static_cast<float>(index), 0}, {slot_size, slot_size}};
        const bool chosen = index == hotbar.chosen;
        canvas.rect(slot.grown(-2),
                    {.color = inks::chalk.with_alpha(chosen ? 0.22F : 0.07F), .corner_radius = 5, .space = on_screen});
        if (chosen) canvas.rect(slot, {.color = inks::straw, .outline = 3, .corner_radius = 7, .space = on_screen});
        if (const auto icon = icon_of(land, hotbar.slots[index])) canvas.sprite(icon_sheet, slot.center(), *icon);
        caption(canvas, concat(index + 1), slot.position + Vec2{9, 11}, 11, inks::lichen);
    }
}

class Hud {
public:
    void update(Query<const Hotbar> hotbars, const Voxels& land, const Overlays& overlays, const AppControl& app,
                const FrameTime& frame, const weft::UserSettings& keys, Canvas& canvas) {
        const Hotbar& hotbar = hotbars.get<Hotbar>(hotbars.single());
        since_change_ = std::exchange(held_, hotbar.held()) == hotbar.held() ? since_change_ + frame.dt : 0;
        played_ += frame.dt;
        if ((!overlays.hud && !overlays.palette) || app.paused) return;

        if (!overlays.palette) draw_crosshair(canvas);
        draw_hotbar(hotbar, land, canvas);
        const float middle = canvas.size().x / 2;
        if (const float shown = math::smoothstep(2, 1.5F, since_change_); shown > 0)
            caption(canvas, name_of(held_), {middle, canvas.size().y - 98}, 20, inks::chalk.faded(shown));
        if (overlays.rewinding) {
            caption(canvas, "Rewinding", {middle, 40}, 24, inks::straw);
        } else if (const float shown = math::smoothstep(15, 13, played_);
                   shown > 0 && !app.replaying && !overlays.readout) {
            const std::string hints = concat(keys.hint(Action::Fly), " to fly   ·   E for more blocks   ·   ",
                                             keys.hint(Action::Wait), " to hurry the day   ·   R to rewind");
            canvas.rect(Rect::centered({middle, 28}, {600, 32}),
                        {.color = inks::soil.with_alpha(0.5F * shown), .corner_radius = 16, .space = on_screen});
            caption(canvas, hints, {middle, 28}, 17, inks::chalk.faded(shown));
        }
    }

private:
    Block held_;
    float since_change_ = 0;
    float played_ = 0;
};

} // namespace

void caption(Canvas& canvas, std::string_view text, Vec2 where, float size, Color color, weft::Align align) {
    weft::TextOptions style{.size = size, .align = align, .vertical_align = weft::Align::Center, .space = on_screen};
    style.bold = size > 40;
    style.color = inks::soil.with_alpha(0.7F * static_cast<float>(color.a) / 255);
    canvas.text(text, where + Vec2{1, 1} * math::max(size / 24, 1.0F), style);
    style.color = color;
    canvas.text(text, where, style);
}

std::optional<weft::SpriteOptions> icon_of(const Voxels& land, Block block) {
    constexpr int across = 8;
    constexpr float side = 48;
    const std::span<const BlockType> types = land.types().all();
    const auto found = std::ranges::find(types, block, &BlockType::block);
    if (found == types.end()) return {};
    const auto index = static_cast<int>(found - types.begin());
    return weft::SpriteOptions{.region = {weft::to_vec2({index % across, index / across}) * side, {side, side}},
                               .space = on_screen};
}

std::string name_of(Block block) {
    std::string name(block.name());
    std::ranges::replace(name, '_', ' ');
    if (name[0] >= 'a' && name[0] <= 'z') name[0] = static_cast<char>(name[0] - 'a' + 'A');
    return name;
}

void add_hud(weft::App& app) {
    app.add_system(Phase::Draw, Hud(), {.when = weft::in_state(Screen::Playing)});
}

} // namespace voxels
