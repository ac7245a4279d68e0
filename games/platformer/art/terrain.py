"""Ground, slopes and the wall behind. Each tile is cut from the middle of its neighbourhood, so any two join."""

from functools import cache
from math import hypot

from canvas import SIDES, Canvas, drawn, mix
from tsx import AROUND

FILL, FLAT = 255, 124

# How far down each slope's surface is at its left and right edges.
SLOPES = ((16, 0), (0, 16), (16, 8), (8, 0), (0, 8), (8, 16))

# The crust's thickness in each column. The first and last are alike, so that any two fringes meet.
FRINGES = {
    "meadow": ("5676545776545654", "5654577654567654", "5787654565457754", "5545676545678754"),
    "cave": ("4455444575444544", "4444585444554444", "4564444554447544", "4455544444655444"),
    "peak": ("6677776655667766", "6655667788877666", "6778877665556666", "6666556677776666"),
}


@cache
def stone_at(stones, x, y):
    """The centre of the stone that covers a pixel."""
    near = [(sx + 16 * round((x - sx) / 16), sy + 16 * round((y - sy) / 16)) for sx, sy in stones]
    return min(near, key=lambda centre: hypot(centre[0] - x + 0.1, 1.15 * (centre[1] - y + 0.2)))


def relief(stones, x, y):
    """0 in a crack, and then 1 to 3 from a stone's shaded side to its lit one."""
    def other(dx, dy):
        return stone_at(stones, x + dx, y + dy) != stone_at(stones, x, y)

    if other(1, 0) or other(0, 1) or (other(-1, 0) and other(0, -1)):
        return 0
    if other(0, 2) or other(2, 1):
        return 1
    return 3 if other(0, -1) or other(-1, -1) else 2


def blob(mask):
    """Whether each pixel in and about a tile is solid."""
    cells = {(0, 0)} | {cell for bit, cell in enumerate(AROUND) if mask >> bit & 1}

    def square(x, y):
        return (max(-1, min(1, x // 16)), max(-1, min(1, y // 16))) in cells

    def solid(x, y):
        """Outer corners are rounded."""
        return all(square(x + dx * across, y) or square(x, y + dy * down)
                   for dx in (-1, 1) for dy in (-1, 1) for across, down in ((0, 0), (1, 2), (2, 1)))

    return solid


def ground(theme, solid, fringe=0):
    """Stones near the air are lit, and those further in sink into the dark."""
    air = [(x, y) for x in range(-16, 32) for y in range(-16, 32) if not solid(x, y)]
    outside = set(air)
    shore = [(x, y) for x, y in air if any((x + dx, y + dy) not in outside
                                           for dx, dy in SIDES) and -16 < x < 31 and -16 < y < 31]
    rock, crust, thickness = theme.rock, theme.crust, FRINGES[theme.name][fringe]
    faint = mix(rock[1], rock[2], 0.3)

    @cache
    def tones(centre):
        # Light comes from above, so it reaches further down than in or up.
        depth = min((hypot(x - centre[0], y - centre[1]) * (0.75 if y < centre[1] - 3 else 1.15) for x, y in shore),
                    default=99)
        if depth < 7.5:
            return rock[2], rock[3], rock[4], rock[5]
        if depth < 11.5:
            return rock[1], rock[2], rock[3], rock[3]
        return rock[1], rock[1], faint, faint

    def paint(x, y):
        if (x, y) in outside:
            return None
        down = next((step for step in range(12) if (x, y - step - 1) in outside), 99)
        edge = any((x + dx, y + dy) in outside for dx, dy in SIDES)
        thick = int(thickness[x])
        if down <= thick + 1:
            if edge or down == thick:
                return crust[0]
            if down == thick + 1:
                return rock[2]
            if down == 1:
                return crust[4]
            return crust[1 if down == thick - 1 else 2 if down >= thick - 2 and down > 2 else 3]
        return rock[0] if edge else tones(stone_at(theme.stones, x, y))[relief(theme.stones, x, y)]

    return Canvas(16, 16).fill(paint)


def slope(theme, left, right, rows_down):
    """The slope's own tile, or the one under it."""
    return ground(theme, lambda x, y: y + 16 * rows_down + 0.5 >= max(0, min(16,
                                                                             left + (right - left) * (x + 0.5) / 16)))


BURIED = (
    "..666... .67776.. 6777766. 6776666. .66666.. ......66 .....676",
    ".66..... 6776.... .66..... ........ ....666. ...67776 ....666.",
    "..7777.. .766667. 76677667 76766767 76767767 .7666667 ..77..77",
    "77...... 777..... ..77.... ...77... ....777. .....77.",
)


def fill_variants(theme):
    return [ground(theme, blob(FILL)).put(drawn(thing, theme.inks), 4, 4) for thing in BURIED]


def wall(theme, mask, missing=None):
    """Courses of masonry. `mask` has a bit for each of SIDES where the wall goes on."""
    def paint(x, y):
        along, down = (x + y // 8 * 8 + 4) % 16, y % 8
        gaps = [gap for bit, gap in enumerate((y, 15 - x, 15 - y, x)) if not mask >> bit & 1]
        if sum(sorted(gaps + [9, 9])[:2]) < 2:
            return None
        if 0 in gaps or down == 7 or along == 15 or (along in (0, 14) and down in (0, 6)):
            return theme.wall[0 if 0 in gaps else 1]
        return theme.wall[3 if down == 0 or (along == 0 and down < 4) else 2]

    tile = Canvas(16, 16).fill(paint)
    return tile.put(drawn(missing, dict(zip("0123", theme.wall))), 3, 1) if missing else tile


WALL_FLAWS = (
    "....1 ....1 ...13 ..13. ..1.. ...1.",
    ". . . . . . . ..00000000 .000000000 .001111111 .001111111 .001111111 ..33333333",
    ". .11 .33 ......1 ......3 . . . . ....111 ....333",
    "...000... ..00000.. .0000000. .0010010. .0010010. .0010010. .0010010. .0010010. .0010010. 333333333",
)
