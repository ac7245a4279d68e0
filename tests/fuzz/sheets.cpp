// A sprite sheet of Aseprite's, TexturePacker's or Weft's own. Each of its clips is played.

#include "common/worlds.hpp"

#include <weft/assets/assets.hpp>
#include <weft/scene/animation.hpp>
#include <weft/scene/sheets.hpp>
#include <weft/scene/systems.hpp>
#include <weft/sim/simulation.hpp>

#include <algorithm>
#include <cmath>

namespace fuzz {
namespace {

void require_finite(const weft::Sprite& sprite) {
    const std::array numbers{sprite.region.left(), sprite.region.top(), sprite.region.right(), sprite.region.bottom(),
                             sprite.pivot.x,       sprite.pivot.y,      sprite.trim.left,      sprite.trim.right,
                             sprite.trim.top,      sprite.trim.bottom};
    require(std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); }),
            "a frame's numbers are finite");
}

void play(const weft::Sheet& sheet) {
    weft::Simulation simulation({.tick_rate = 5});
    weft::add_scene_systems(simulation);
    // It throws for a sheet that cannot be played.
    weft::Sheets(simulation).add("hero", sheet);
    weft::World& world = simulation.world();
    world.spawn(weft::Animation{.sheet = "hero", .speed = -1});
    for (const auto& [name, clip] : sheet.clips) world.spawn(weft::Animation{.sheet = "hero", .clip = name});
    for (int tick = 0; tick < 3; ++tick) simulation.tick().value();
    world.query<const weft::Animation>().each([&](const weft::Animation& animation) {
        require(animation.state.sheet_frame >= 0 && animation.state.sheet_frame < std::ssize(sheet.frames),
                "an animation shows one of the sheet's frames");
    });
}

} // namespace

Verdict try_input(std::string_view input) {
    weft::Result<weft::Sheet> sheet = weft::parse_sheet(bytes_of(input), "hero.json");
    if (!sheet) return refused(sheet.error(), {"hero.json"});
    if (sheet->frames.size() > 2000) return Verdict::Skipped;
    require(weft::looks_like_sheet(bytes_of(input)), "a sheet looks like one");

    for (int frame = 0; frame < std::min<std::ptrdiff_t>(std::ssize(sheet->frames), 16); ++frame) {
        require_finite(sheet->sprite(frame));
        for (const auto& [name, slice] : sheet->slices) require_finite(sheet->slice_sprite(name, frame));
    }
    weft::locate_images(*sheet, "art/hero.json", weft::Assets(std::vector<std::filesystem::path>{}));
    for (const weft::SheetFrame& frame : sheet->frames)
        require(!frame.image.path().starts_with('/'), "no image is named by an absolute path", frame.image.path());
    play(*sheet);
    return Verdict::Taken;
}

} // namespace fuzz
