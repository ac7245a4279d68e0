// Which hero is whose, how each is faring, and where those are who are out of view.

#include "hero.hpp"
#include "view.hpp"

namespace dungeon {
namespace {

/// Beyond so many companions, names would only hide the fight.
constexpr std::size_t most_named = 7;
constexpr Vec2 overhead{0, -28};

void draw_pointer(Canvas& canvas, Vec2 tip, Vec2 way, Color color) {
    for (const auto& [size, ink] : {std::pair{9.0F, palette::ink}, {5.0F, color}}) {
        const Vec2 pivot = tip - way * 9;
        canvas.triangle(pivot + way * size, pivot + weft::rotate(way, 2.2F) * size,
                        pivot + weft::rotate(way, -2.2F) * size,
                        {.color = ink, .layer = layers::hud, .space = weft::Space::Screen});
    }
}

void show_party(Heroes heroes, const Viewer& viewer, const Interpolation& between, Canvas& canvas) {
    if (heroes.count() < 2) return;
    const Rect screen = Rect{{}, screen_size}.grown(-8);
    for (auto [entity, hero, health, transform] : heroes) {
        const Color color = cloak_of(hero.player).color;
        const Vec2 place = between.of(entity, transform).position;
        const Vec2 above = canvas.world_to_screen(place + overhead);
        const Vec2 body = canvas.world_to_screen(place + waist);
        if (entity == viewer.hero) {
            draw_pointer(canvas, above + Vec2{0, 6}, {0, 1}, palette::cream);
        } else if (!screen.contains(body)) {
            draw_pointer(canvas, screen.clamp(body), weft::normalize(body - screen.center()), color);
        } else {
            draw_health_bar(canvas, place, health, color);
            if (heroes.count() <= most_named + 1)
                caption(canvas, weft::concat('P', hero.player + 1), above - Vec2{0, 10}, 13, color);
        }
    }
}

} // namespace

void add_party_hud(weft::App& app) {
    app.add_system<show_party>(Phase::Draw, {.when = weft::in_state(Screen::Playing)});
}

} // namespace dungeon
