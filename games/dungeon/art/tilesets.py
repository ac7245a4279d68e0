"""Puts the tiles in the places that dress.py gives them, and describes them to Tiled."""

import floors
import walls
from canvas import Canvas, grid
from dress import *
from tsx import MASKS, add, add_brush, add_shape, new_tileset, of_sides, save

COLUMNS, COUNT = 16, 192


def halves(picture):
    return [picture.cut(0, 0, 16, 16), picture.cut(0, 16, 16, 16)]


def tiles(theme):
    faces = [halves(walls.face(theme, 0, ends & 1, ends & 2)) for ends in range(4)]
    faces += [halves(walls.face(theme, variant)) for variant in range(1, 5)]
    paving = floors.paving(theme)
    runs = {
        TOP: [walls.top(theme, mask) for mask in MASKS],
        UPPER_FACE: [upper for upper, _ in faces],
        LOWER_FACE: [lower for _, lower in faces],
        FLOOR: [floors.floor(theme, variant) for variant in range(PAVING - FLOOR)],
        PAVING: [paving.cut(x, y, 16, 16) for y in (0, 16) for x in (0, 16)],
        LITTER: [floors.litter(theme, index) for index in range(COBWEB - LITTER)],
        COBWEB: [floors.cobweb(), floors.cobweb().mirrored()],
        RUG: [floors.rug(theme, sides) for sides in range(16)],
        PIT: [floors.pit(theme, sides) for sides in range(16)],
        WATER: [floors.water(theme, sides, frame) for frame in range(3) for sides in range(16)],
        SHADOW: [walls.shadow(north, west) for west in (0, 1) for north in (0, 1)],
        TORCH: [halves(walls.torch(frame))[0] for frame in range(4)],
        BANNER: halves(walls.banner(theme)),
        NICHE: halves(walls.niche(theme)),
        CHAINS: halves(walls.chains()),
        BRACKET: halves(walls.torch(0))[1:],
    }
    cells = [Canvas(16, 16)] * COUNT
    for first, run in runs.items():
        cells[first:first + len(run)] = run
    return cells


def animate(tile, ids, milliseconds):
    animation = add(tile, "animation")
    for id in ids:
        add(animation, "frame", tileid=id, duration=milliseconds)


def describe_tiles(tileset):
    for id in (*range(TOP, TOP + len(MASKS)), *range(UPPER_FACE, FLOOR)):
        add_shape(add(tileset, "tile", id=id, type="Wall"), width=16, height=16)
    for id in range(FLOOR, PAVING):
        add(tileset, "tile", id=id, probability=FLOOR_WEIGHTS[(id - FLOOR) // 2] / 10)
    for id in range(PIT, PIT + 16):
        add(tileset, "tile", id=id, type="Pit")
    for id in range(WATER, WATER + 16):
        animate(add(tileset, "tile", id=id, type="Water"), (id, id + 16, id + 32), 280)
    animate(add(tileset, "tile", id=TORCH, type="Torch"), range(TORCH, TORCH + 4), 110)


def describe_brushes(tileset):
    brushes = add(tileset, "wangsets")
    add_brush(brushes, "Wall top", "mixed", "#8490ae", TOP, dict(enumerate(MASKS, TOP)))
    add_brush(brushes, "Floor", "mixed", "#565478", FLOOR, dict.fromkeys(range(FLOOR, PAVING), 255))
    for name, color, first in (("Rug", "#e0454f", RUG), ("Pit", "#6236a0", PIT), ("Water", "#4f8fdc", WATER)):
        add_brush(brushes, name, "edge", color, first, {first + sides: of_sides(sides) for sides in range(16)})


def save_theme(folder, theme):
    image = grid(tiles(theme), COLUMNS)
    image.save(folder / f"{theme.name}.png")
    tileset = new_tileset(theme.name, 16, 16, COUNT, COLUMNS)
    add(tileset, "image", source=f"{theme.name}.png", width=image.width, height=image.height)
    describe_tiles(tileset)
    describe_brushes(tileset)
    save(tileset, folder)
