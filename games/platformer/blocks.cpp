#include "blocks.hpp"

#include "hero.hpp"
#include "journey.hpp"

#include <algorithm>

namespace platformer {
namespace {

using weft::Tile, weft::TileGrid, weft::TileNotes, weft::WorldTransform;
using Heroes = Query<const Hero, const Character, const Transform>;

constexpr float seconds_to_crack = 0.17F;
constexpr float seconds_to_regrow = 2.5F;

/// Spikes do not fill their cells, and a near miss should be one.
constexpr Vec2 hazard_size{8, 4};

bool is(const TileNotes& notes, Tile tile, std::string_view type) {
    const weft::TileNote* note = notes.find(tile);
    return note != nullptr && note->type == type;
}

Tile spent_block(const TileNotes& notes) {
    for (const auto& [id, note] : *notes.by_id)
        if (note.type == "Spent") return {id};
    return {};
}

void each_tile_in(const TileGrid& grid, Rect area, weft::FunctionRef<void(IVec2 cell, Tile tile)> visit) {
    grid.each(grid.cell_at(area.position), grid.cell_at(area.bottom_right()), visit);
}

void spend_emptied_blocks(Query<TileGrid, const TileNotes, With<Ground>> grounds, const Progress& progress) {
    for (auto [entity, grid, notes] : grounds)
        for (const IVec2 cell : progress.here.emptied)
            if (is(notes, grid.get(cell), "Bonus")) grid.set(cell, spent_block(notes));
}

void touch_hazards(Query<const TileGrid, const TileNotes, const WorldTransform, With<Ground>> grounds, Heroes heroes,
                   const Stage& stage, EventWriter<Harm> harms) {
    const Rect body = Hero::box_at(heroes.get<Transform>(stage.hero).position);
    for (auto [entity, grid, notes, layer] : grounds) {
        each_tile_in(grid, body.moved(-layer.position), [&](IVec2 cell, Tile tile) {
            const Vec2 middle = layer.position + grid.box_of(cell).center();
            if (is(notes, tile, "Hazard") && body.overlaps(Rect::centered(middle, hazard_size)))
                harms.send({.from = middle, .fatal = true});
        });
    }
}

void strike_blocks(Query<TileGrid, const TileNotes, const WorldTransform, With<Ground>> grounds, Heroes heroes,
                   const Stage& stage, Progress& progress, EventWriter<Happening> happenings) {
    const Entity ceiling = heroes.get<Character>(stage.hero).state.ceiling;
    if (!grounds.contains(ceiling)) return;
    TileGrid& grid = grounds.get<TileGrid>(ceiling);
    const TileNotes& notes = grounds.get<TileNotes>(ceiling);
    const Vec2 origin = grounds.get<WorldTransform>(ceiling).position;
    const Rect body = Hero::box_at(heroes.get<Transform>(stage.hero).position - origin);

    each_tile_in(grid, {body.position + Vec2{1, -4}, {body.size.x - 2, 0}}, [&](IVec2 cell, Tile tile) {
        const Vec2 middle = origin + grid.box_of(cell).center();
        if (is(notes, tile, "Brick")) {
            grid.set(cell, {});
            happenings.send({What::Break, middle});
        } else if (is(notes, tile, "Bonus")) {
            grid.set(cell, spent_block(notes));
            progress.here.emptied.push_back(cell);
            ++progress.coins;
            happenings.send({What::Bump, middle});
            happenings.send({What::Coin, middle - Vec2{0, grid.cell_size.y}});
        }
    });
}

void crumble(Query<Ground, TileGrid, const TileNotes, const WorldTransform> grounds, Heroes heroes, const Stage& stage,
             const Time& time, EventWriter<Happening> happenings) {
    for (auto [entity, ground, grid, notes, layer] : grounds) {
        const Rect body = Hero::box_at(heroes.get<Transform>(stage.hero).position - layer.position);
        if (heroes.get<Character>(stage.hero).state.ground == entity) {
            each_tile_in(grid, {{body.left(), body.bottom() + 2}, {body.size.x, 0}}, [&](IVec2 cell, Tile tile) {
                if (is(notes, tile, "Crumble") && std::ranges::count(ground.crumbling, cell, &Crumbling::cell) == 0)
                    ground.crumbling.push_back({.cell = cell, .whole = tile, .wait = seconds_to_crack});
            });
        }

        for (Crumbling& block : ground.crumbling) {
            block.wait -= time.dt;
            if (block.wait > 0) continue;
            const Rect box = grid.box_of(block.cell);
            if (Tile tile = grid.get(block.cell)) {
                ++tile.id;
                const bool holds = is(notes, tile, "Crumble");
                grid.set(block.cell, holds ? tile : Tile{});
                block.wait = holds ? seconds_to_crack : seconds_to_regrow;
                happenings.send({holds ? What::Crack : What::Crumble, layer.position + box.center()});
            } else if (!box.overlaps(body)) {
                grid.set(block.cell, block.whole);
            }
        }
        std::erase_if(ground.crumbling,
                      [&](const Crumbling& block) { return block.wait <= 0 && grid.get(block.cell); });
    }
}

} // namespace

void add_blocks(weft::App& app) {
    const weft::SystemOptions playing{.when = weft::in_state(Screen::Playing)};
    app.add_system<spend_emptied_blocks>(Phase::Input, {.when = weft::on_enter(Screen::Playing)});
    app.add_system<touch_hazards>(Phase::Late, playing);
    app.add_system<strike_blocks>(Phase::Late, playing);
    app.add_system<crumble>(Phase::Late, playing);
}

} // namespace platformer
