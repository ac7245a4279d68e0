"""Puts the tiles in their places, which are the same in every theme, and describes them to Tiled."""

from collections import defaultdict
from xml.etree.ElementTree import Element

import blocks
import decor
import terrain
from canvas import Canvas, grid
from props import props
from terrain import FILL, FLAT, SLOPES
from tsx import MASKS, add, add_brush, add_shape, new_tileset, of_sides, save, save_collection

COLUMNS, COUNT = 16, 160
FILLS, FLATS, SLOPE, UNDER_SLOPE, LEDGE, SPIKES, BRICK, CRUMBLE = 48, 52, 64, 80, 70, 74, 76, 77
BONUS, SPENT, BLOCK, POST, SURFACE, DEPTHS, WATERFALL = 86, 90, 91, 92, 96, 100, 104
FLAWED_WALLS, WALL, STANDING, HANGING, FENCE, ARROW, TORCH = 108, 112, 128, 140, 146, 149, 152

GROUND_MASKS = dict(enumerate(MASKS)) | {FILLS + n: FILL for n in range(4)} | {FLATS + n: FLAT for n in range(3)}
WALL_MASKS = {FLAWED_WALLS + n: 15 for n in range(4)} | {WALL + mask: mask for mask in range(16)}
CLASSES = {"Hazard": (SPIKES, SPIKES + 1, SURFACE, DEPTHS), "Brick": (BRICK,), "Crumble": range(CRUMBLE, CRUMBLE + 3),
           "Bonus": (BONUS,), "Spent": (SPENT,)}
MILLISECONDS = {BONUS: (1200, 70, 70, 70), SURFACE: (180,) * 4, DEPTHS: (180,) * 4, WATERFALL: (80,) * 4,
                TORCH: (110,) * 4}


def tiles(theme):
    four = range(4)
    runs = {
        0: [terrain.ground(theme, terrain.blob(mask)) for mask in MASKS],
        FILLS: terrain.fill_variants(theme),
        FLATS: [terrain.ground(theme, terrain.blob(FLAT), fringe) for fringe in (1, 2, 3)],
        SLOPE: [terrain.slope(theme, *ends, 0) for ends in SLOPES],
        UNDER_SLOPE: [terrain.slope(theme, *ends, 1) for ends in SLOPES],
        LEDGE: [blocks.ledge(theme, *ends) for ends in ((True, False), (False, False), (False, True), (True, True))],
        SPIKES: [blocks.spikes(), blocks.spikes().upside_down()],
        BRICK: [blocks.brick(theme)],
        CRUMBLE: [blocks.crumble(stage) for stage in range(3)],
        BONUS: [blocks.bonus(frame) for frame in four],
        SPENT: [blocks.block("nnbB")],
        BLOCK: [blocks.block("ZzsS")],
        POST: [blocks.post()],
        SURFACE: [blocks.liquid(theme, frame, True) for frame in four],
        DEPTHS: [blocks.liquid(theme, frame, False) for frame in four],
        WATERFALL: [blocks.waterfall(theme, frame) for frame in four],
        FLAWED_WALLS: [terrain.wall(theme, 15, flaw) for flaw in terrain.WALL_FLAWS],
        WALL: [terrain.wall(theme, mask) for mask in range(16)],
        STANDING: decor.standing(theme),
        HANGING: decor.hanging(theme),
        FENCE: [decor.fence(theme, *rails) for rails in ((False, True), (True, True), (True, False))],
        ARROW: [decor.arrow()],
        TORCH: [decor.torch(frame) for frame in four],
    }
    cells = [Canvas(16, 16)] * COUNT
    for first, run in runs.items():
        cells[first:first + len(run)] = run
    return cells


def describe_tiles(tileset):
    described = defaultdict(lambda: Element("tile"))
    for name, ids in CLASSES.items():
        for id in ids:
            described[id].set("type", name)
    for id in (*range(FILLS, FILLS + 4), *range(FLAWED_WALLS, FLAWED_WALLS + 4)):
        described[id].set("probability", "0.04")
    for id in (*GROUND_MASKS, *range(UNDER_SLOPE, UNDER_SLOPE + len(SLOPES)), BRICK, *CLASSES["Crumble"], BONUS, SPENT,
               BLOCK):
        add_shape(described[id], width=16, height=16)
    for id, (left, right) in enumerate(SLOPES, SLOPE):
        corners = dict.fromkeys(((0, left), (16, right), (16, 16), (0, 16)))
        add(add_shape(described[id]), "polygon", points=" ".join(f"{x},{y}" for x, y in corners))
    for id in range(LEDGE, LEDGE + 4):
        add(add(described[id], "properties"), "property", name="one_way", type="bool", value="true")
        add_shape(described[id], width=16, height=5)
    for first, times in MILLISECONDS.items():
        animation = add(described[first], "animation")
        for id, duration in enumerate(times, first):
            add(animation, "frame", tileid=id, duration=duration)
    for id, tile in sorted(described.items()):
        add(tileset, "tile", id=id, **tile.attrib).extend(tile)


def describe_brushes(tileset):
    brushes = add(tileset, "wangsets")
    wall_sides = {id: of_sides(mask) for id, mask in WALL_MASKS.items()}
    for name, kind, color, icon, masks in (("Ground", "mixed", "#55a847", MASKS.index(FLAT), GROUND_MASKS),
                                           ("Wall", "edge", "#8a5cc0", WALL + 15, wall_sides)):
        add_brush(brushes, name, kind, color, icon, masks)


def save_theme(folder, theme):
    image = grid(tiles(theme), COLUMNS)
    image.save(folder / f"{theme.name}.png")
    tileset = new_tileset(theme.name, 16, 16, COUNT, COLUMNS)
    add(tileset, "image", source=f"{theme.name}.png", width=image.width, height=image.height)
    describe_tiles(tileset)
    describe_brushes(tileset)
    save(tileset, folder)
    save_collection(folder, f"{theme.name}_props", props(theme))
