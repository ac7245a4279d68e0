"""A picture of each block for the hotbar, in the order of the block file."""

from math import floor

from blocks import BLOCKS
from brushes import SIZE
from canvas import Canvas, faded, grid, mix
from palette import INK

ICON = 48
HALF_WIDTH, RISE, EDGE = 20, 10, 24


def cube(top, side):
    def paint(x, y):
        across, down = (x + 0.5 - ICON / 2) / HALF_WIDTH, y + 0.5 - (ICON - EDGE) / 2 - RISE
        wall = (down + RISE * abs(across)) / EDGE
        if wall < 0:
            tile, shade, u, v = top, 0, 1 + (down / RISE + across) / 2, 1 + (down / RISE - across) / 2
        else:
            tile, shade, u, v = side, 0.16 if across < 0 else 0.36, across + (across < 0), wall
        color = tile[floor(u * SIZE), floor(v * SIZE)] if 0 <= u < 1 and 0 <= v < 1 and abs(across) < 1 else None
        return color and faded(mix(color, INK, shade), 1 - (color >> 24) / 512)

    return Canvas(ICON, ICON).fill(paint)


def flat(tile):
    """Three times the size, and in the middle."""
    gap = min(y for _, y in tile.pixels) * 3 // 2
    return Canvas(ICON, ICON).fill(lambda x, y: tile[x // 3, (y + gap) // 3])


def icon(kind):
    top, side = kind["tiles"]["top"](), kind["tiles"]["side"]()
    return flat(side) if kind.get("look") in ("cross", "post") else cube(top, side)


def icons():
    return grid([icon(kind) for kind in BLOCKS], 8)
