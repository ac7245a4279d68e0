"""Stairs, and doors for a gap of two cells, from the front and the side. A door sinks into the floor to open."""

from math import hypot

from canvas import Canvas, drawn, faded, mix, pick
from palette import INK, INKS, ramp
from sheet import FEET, Sheet

KINDS = ("plain", "locked", "boss", "bars")
STONE = (INKS["Z"], INKS["z"], mix(INKS["z"], INKS["s"], 0.5), INKS["s"], INKS["S"])

LOCK = """
    ..sSSs..
    .s....z.
    .s....z.
    yYYyyyuU
    yyyKKyuU
    yyyKKyuU
    yyyuKuuU
    UuuuuuUU"""
SEAL = """
    .....yu.....
    ....yYyu....
    ...yYYyuU...
    ..yYyyyuuU..
    ..yppyuppU..
    ..yyPyuPuU..
    ..yYyKKuuU..
    ..yYyKKuuU..
    .yYyyuKuuUU.
    yYyyyyuuuuUU
    UuuuuuUUUUaa
    .....uU....."""


def leaf(kind):
    """32 pixels square."""
    picture = Canvas(32, 32)
    if kind == "bars":
        for y in (10, 23):
            picture.box(0, y, 32, 2, INKS["z"]).box(0, y, 32, 1, INKS["s"])
        for x in range(3, 30, 6):
            picture.box(x, 2, 1, 30, INKS["S"]).box(x + 1, 2, 1, 30, INKS["z"])
        return picture.outline()
    tones = ramp({"plain": "nbBN", "locked": "DMmm", "boss": "KQqp"}[kind])
    picture.fill(lambda x, y: tones[0] if x in (15, 16) or y == 31
                 else tones[1] if x % 4 == 3 or (x * 7 + y // 3 * 5) % 23 == 0
                 else tones[3] if x % 4 == 0 and (y + x) % 11 < 6 else tones[2])
    dark, mid, lit = ramp("ZzS" if kind == "plain" else "UuY")
    for y in (8, 24):
        picture.box(0, y, 32, 2, lambda x, row: lit if x % 4 == 1 and row == y else mid).box(0, y + 2, 32, 1, dark)
    if kind == "plain":
        return picture.put(drawn(".S...S. s.z.s.z s.z.s.z .z...z."), 12, 15)
    return picture.centre(drawn(LOCK if kind == "locked" else SEAL).outlined())


def arch_depth(x, y):
    """How far a pixel of the door's picture is outside its opening."""
    return hypot(max(0, abs(x - 23.5) - 5), max(0, 27 - y)) - 10


def arch(kind):
    def paint(x, y):
        depth = arch_depth(x, y)
        if not 0 <= depth < 6:
            return None
        along = y if y > 26 else round(abs(x - 23.5) - (y - 20) * 0.9)
        return STONE[0 if along % 7 == 5 else 1 if depth < 1.2 else 3 if depth > 4 or along % 7 == 6 else 2]

    picture = Canvas(48, 48).fill(paint).outline()
    if kind == "boss":
        skull = drawn("y..........y uy..CwwC..yu .uuCwwwwCuu. ...wKwwKw... ...wpwwpw... ...CwKKwC... ....wCCw....")
        return picture.put(skull.outlined(), 17, 7)
    return picture.put(drawn("SSSSSs Sssssz .sssz. .sssz. .sssz. .zzzz.").outlined(), 20, 9)


def front(kind, sunk):
    picture = Canvas(48, 48).put(leaf(kind), 8, 16 + round(32 * sunk))
    picture.pixels = {at: color for at, color in picture.pixels.items() if arch_depth(*at) < 0}
    picture.box(9, 46, 30, 2, lambda x, y: None if picture[x, y] else INK if y == 46 else STONE[1])
    return picture.put(arch(kind))


def side(kind, sunk):
    """Its top edge, raised over the gap, and its near end."""
    picture, high = Canvas(16, 64), round(18 * (1 - sunk))
    picture.box(5, 32, 6, 32, faded(STONE[3], 0.2)).box(7, 32, 2, 32, faded(INK, 0.5))
    if not high:
        return picture
    slab = Canvas(16, 64)
    if kind == "bars":
        post = Canvas(4, high + 3).fill(lambda x, y: INKS["sSsz"[x] if y < 3 else "zszZ"[x]]).put(drawn(".WS. SSss"))
        post[0, 0] = post[3, 0] = None
        for foot in range(35, 64, 7):
            slab.put(post.outlined(), 5, foot - high - 4)
        slab.box(4, 33 - high, 1, 30, INKS["s"]).box(11, 33 - high, 1, 30, INKS["z"]).outline()
        return picture.put(slab)
    tones = ramp({"plain": "bBN", "locked": "Mml", "boss": "Qqp"}[kind])
    band = ramp("zS" if kind == "plain" else "uY")
    slab.box(4, 32 - high, 8, 31, lambda x, y: band[x % 3 == 0] if (y + high) % 12 in (0, 1)
             else tones[2 if x % 4 == 0 else 1])
    slab.box(4, 63 - high, 8, high, lambda x, y: band[0] if (y + high) % 9 == 4 else tones[0]).outline()
    if kind != "plain":
        slab.put(drawn(LOCK if kind == "locked" else SEAL).outlined(), 3 if kind == "locked" else 1, 42 - high)
    return picture.put(slab)


def door_sheet(view):
    sheet = Sheet(FEET)
    for kind in KINDS:
        frames = [view(kind, sunk) for sunk in (0, 0.06, 0.25, 0.5, 0.78, 1)]
        sheet.clip(kind, frames[:1]).clip(f"{kind}_opening", frames[1:], 0.07, once=True)
        sheet.clip(f"{kind}_open", frames[-1:])
        if kind == "bars":
            sheet.clip("bars_closing", frames[-2::-1], 0.04, once=True)
    return sheet


def stairs(down):
    def paint(x, y):
        if min(x, 31 - x) < 4 or down and y < 4:
            edge = min(x, 31 - x, y if down else 9)
            return STONE[0] if edge in (0, 3) or y == 31 else STONE[1] if (y if y > 3 else x) % 8 == 7 else STONE[3]
        tread = pick(STONE, (3, 2, 2, 1, 0)[y % 5] + (0 if down else y < 15))
        gloom = (28 - y // 5 * 5) / 26 if down else y // 5 * 0.07
        return mix(tread, INK, min(1, max(0, gloom + 0.25 * (x < 7))))

    return Canvas(32, 32).fill(paint)
