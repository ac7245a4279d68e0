"""Slabs, paving, rugs, pits, water and litter. In `sides`, bits 0 to 3 are north, east, south and west."""

from math import hypot
from random import Random

from canvas import Canvas, drawn, faded, mix
from palette import BELFRY, CISTERN, INK, INKS, ramp

WHOLE = ((0, 0, 16, 16),)
ROWS = ((0, 0, 16, 8), (0, 8, 16, 8))
THREE = ((0, 0, 9, 16), (9, 0, 7, 8), (9, 8, 7, 8))
FOUR = ((0, 0, 8, 8), (8, 0, 8, 8), (0, 8, 8, 8), (8, 8, 8, 8))
COBBLES = (((0, 0, 10, 7), (10, 0, 6, 9), (0, 7, 10, 9), (10, 9, 6, 7)),
           ((0, 0, 7, 9), (7, 0, 9, 9), (0, 9, 16, 7)),
           ((0, 0, 16, 8), (0, 8, 6, 8), (6, 8, 10, 8)))
CRACKS = ("0..... 40.... .400.. ...40. ....0. ...040", "....0 ..004 .04.. 04... .0... .40..")


def floor(theme, variant):
    """Twelve variants, the plainest first. Odd and even ones alternate, which chequers the belfry."""
    tones, chance, picture = theme.floor, Random(variant + 3), Canvas(16, 16)
    picture.fill(tones[0])
    if theme is CISTERN:
        slabs = (*COBBLES, WHOLE)[variant % 4]
    else:
        slabs = WHOLE if theme is BELFRY else (WHOLE, WHOLE, WHOLE, ROWS, THREE, FOUR)[variant % 6]
    for left, top, width, height in slabs:
        if theme is BELFRY:
            tone = tones[1 + variant % 2 * 2]
        else:
            tone = mix(tones[2], tones[chance.choice((1, 3))], chance.random())
        picture.box(left, top, width - 1, height - 1, tone).box(left + 1, top, width - 3, 1, mix(tone, tones[4], 0.6))
        picture.box(left, top + 1, 1, height - 3, mix(tone, tones[4], 0.3))
        for x in (left, left + width - 2):
            for y in (top, top + height - 2):
                if theme is CISTERN or chance.random() < 0.4:
                    picture[x, y] = mix(tone, tones[0], 0.7)
        for _ in range(width * height // 70):
            picture.box(left + chance.randint(1, width - 4), top + chance.randint(2, height - 3), chance.randint(1, 2),
                        1, mix(tone, chance.choice((tones[0], tones[4])), 0.35))
    if variant >= 8 and theme.moss:
        x, y = chance.randint(5, 10), chance.randint(5, 10)
        picture.disc(x, y, 5, lambda px, py: mix(INKS["h"], INKS["g"], 0.35 * (chance.random() < 0.3))
                     if hypot(px - x, py - y) < 2 + 3 * chance.random() or picture[px, py] == tones[0] else None)
    elif variant >= 8:
        picture.put(drawn(CRACKS[variant // 2 % 2], {"0": tones[0], "4": tones[3]}), variant % 3 * 4, variant % 2 * 8)
    return picture


def paving(theme):
    """A rosette of brass, over four tiles."""
    tones = theme.floor
    brass = mix(INKS["u"], tones[2], 0.55)

    def paint(x, y):
        dx, dy = abs(x - 15), abs(y - 15)
        if x == 31 or y == 31:
            return tones[0]
        if 11.5 < hypot(dx, dy) < 12.6 or dx + dy < 3 or dx + dy == 28:
            return brass
        if hypot(dx, dy) < 12:
            return tones[4] if dx**0.7 + dy**0.7 < 5.4 else tones[1]
        return tones[0] if hypot(dx, dy) < 13.6 else tones[3]

    return Canvas(32, 32).fill(paint)


def inset(sides, x, y):
    """How far a pixel is from the nearest side that has no neighbour."""
    return min((depth for side, depth in enumerate((y, 15 - x, 15 - y, x)) if not sides >> side & 1), default=99)


def rug(theme, sides):
    dark, mid = ramp(theme.cloth[:2])
    field, gold = mix(dark, mid, 0.3), mix(INKS["u"], dark, 0.25)

    def paint(x, y):
        depth, diamond = inset(sides, x, y), abs(x - 7.5) + abs(y - 7.5)
        if depth < 7:
            stitch = gold if (x + y) % 4 < 2 else dark
            return (None, faded(INK, 0.6), mix(dark, mid, 0.7), gold, dark, stitch, dark)[depth]
        return mix(dark, mid, 0.7) if diamond in (1, 7) or diamond > 13 else field

    return Canvas(16, 16).fill(paint)


def bank(theme, x, y, below, height):
    """The brickwork under the floor's edge, which fades into `below`."""
    joint = y % 4 == 1 or (x + y // 4 * 4) % 8 == 0
    return mix(theme.stone[1 if joint else 2], below, min(1, (y // 2 * 2) / height))


def kerb(theme, sides, x, y):
    depth = inset(sides, x, y)
    if depth < 2:
        return theme.stone[1] if (x if inset(sides | 10, x, y) == depth else y) % 8 == 7 else theme.stone[2 + depth]
    return None


def pit(theme, sides):
    hole = Canvas(16, 16).fill(lambda x, y: INK if sides & 1 else bank(theme, x, y, INK, 14))
    return hole.fill(lambda x, y: kerb(theme, sides, x, y))


def water(theme, sides, frame):
    deep, body, ripple, glint = theme.water
    picture = Canvas(16, 16, wraps=True).fill(body)
    for place, (x, y) in enumerate(((2, 2), (10, 6), (4, 11), (13, 14))):
        age = (frame + place) % 3
        picture.box(x - age, y, (2, 4, 5)[age], 1, (ripple, ripple, mix(body, ripple, 0.45))[age])
        picture.box(x + 1 - age, y + 1, 3, 1, mix(body, deep, 0.5))
        if age == 1 and place == 1:
            picture[x, y] = glint

    def edge(x, y):
        if not sides & 1 and y < 10:
            lap = 6 + ((x + 3 * frame) % 8 < 3)
            return bank(theme, x, y, deep, 10) if y < lap else ripple if y == lap else deep
        return deep if inset(sides, x, y) == 2 else None

    return picture.fill(lambda x, y: kerb(theme, sides, x, y) or edge(x, y))


LITTER = (
    "Cc...... cCC..... ..CC.... ...CCCc. .....cc.",
    ".CCCC.. CCCCCc. CKCKCc. CCcCc.. .CcC..c",
    "..C.C.C... .C.C.C.c.. cCCCCCCCcC .c.c.c.c.. ..c.c.c...",
    "c.....Cc .C...Cc. ..C.C... ...C.... .CC.cc.. cc....c.",
    ".443.... 43332... 33221..3 .111..32 ...3.... ..321...",
    "..43...... .4332..... ..21...443 ......4332 .3....2221 32........",
    "44443... 33332... 22221.43 ......21",
    "..y..... ..o..... .wC...y. .wC...o. .wC..wC. CwCc.wCc",
    ".ssz....... szzzZ...... szuzZ.Cc... zzzZZ..CC.. .ZZZ.....cc",
    "..g..... g.g..G.. .ggh.g.g .hgh.gh. ..h..hh.",
    ".tTt.... etttee.. ..C...te ..c..eee ......c.",
    ".B....... BbB...BN. .bb..Bbb. ......... ...Bb....",
    "3..... 21..3. ....21 ...... .3.... .21...",
    "....0..... 0...0..... .000.00... ...0...000 ..0.....0.",
)


def litter(theme, index):
    """Dull, so that nobody takes it for loot."""
    picture = drawn(LITTER[index], theme.inks).recolored(lambda color: mix(color, theme.floor[2], 0.3))
    left, top = (16 - picture.width) // 2 + index % 3 - 1, (16 - picture.height) // 2 + index % 5 - 2
    return Canvas(16, 16).put(picture.recolored(lambda _: faded(INK, 0.45)), left, top + 1).put(picture, left, top)


def cobweb():
    """For a north-west corner."""
    web, silk = Canvas(16, 16), faded(INKS["S"], 0.4)
    spokes = ((0, 14), (7, 11), (11, 6), (15, 0))
    for (x0, y0), (x1, y1) in zip(spokes, spokes[1:]):
        for share in (0.45, 0.85):
            web.line(x0 * share, y0 * share, x1 * share, y1 * share, faded(INKS["S"], 0.25))
    for x, y in spokes[1:3]:
        web.line(0, 0, x, y, silk)
    return web
