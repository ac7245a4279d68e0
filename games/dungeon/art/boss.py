"""The Toller: a bronze bell that floats over its clapper, with a fist on each of two chains."""

from math import cos, hypot, radians, sin

from canvas import Canvas, drawn, pick
from figure import flashed
from palette import INK, INKS, ramp, swapped
from sheet import Sheet

SIZE, GROUND, HEIGHT = 96, 90, 46
BRONZE, PATINA = ramp("AaUuyY"), ramp("EEeett")

# The bell's half width, at depths from its top.
PROFILE = ((0, 5), (1, 9), (3, 12), (6, 14.5), (11, 16), (24, 17.5), (32, 19.5), (38, 22.5), (42, 25), (HEIGHT + 1, 25))

# Lines across and down from the top.
CRACKS = (((3, 0), (6, 5), (3, 9), (6, 13)), ((-11, 46), (-9, 39), (-14, 34), (-12, 27)),
          ((14, 46), (12, 40), (16, 35)))

FIST = """
    ...aUUUUUUa...
    ...UyYyuuUa...
    ..aeteeeeEEa..
    .UuyyyuuuuUUa.
    UuyYYyyuuuuUUa
    UyYyyyuuuuuUUa
    UyyuuuuuuUUUaa
    UuUyuUyuUuUaUa
    UuaYuaYuayUaUa
    aUayuayuauUaa.
    .aauUauUaUaa..
    ...aa.aa.aa..."""


def half_width(down):
    for (top, narrow), (bottom, wide) in zip(PROFILE, PROFILE[1:]):
        if top <= down < bottom:
            return narrow + (wide - narrow) * (down - top) / (bottom - top)
    return 0


def from_crack(across, down):
    return min((abs(x0 + (x1 - x0) * (down - y0) / (y1 - y0) - across) for points in CRACKS
                for (x0, y0), (x1, y1) in zip(points, points[1:]) if min(y0, y1) <= down <= max(y0, y1)), default=99)


def features(across, down, light, eyes, jaw):
    """The eyes and the mouth, or None."""
    side = abs(across)
    brow = 20.5 - 0.42 * side
    if 2.5 < side < 12.5 and brow - 2 < down < 24 - 0.02 * (side - 6) ** 2:
        if down < brow:
            return BRONZE[4 if across < 0 else 3] if down < brow - 1 else BRONZE[0]
        glare = hypot(side - 7, (down - 20.7) / max(eyes, 0.01))
        return pick(light, 4.3 - glare) if glare < 4 else INK
    lip, gap = 28 - 0.012 * side**2, (5.5 + jaw) * (1 - (side / 12.5) ** 4)
    if side < 12 and 0 < down - lip < gap:
        fang = abs(side % 5 - 2.5)
        if side < 10 and 1 < down - lip < 5 - 1.6 * fang:
            return INKS["w" if across < 0 else "C"]
        glare = hypot(side / 2.6, down - lip - gap + 3)
        return pick(light, 3 - glare) if jaw > 1 and eyes and glare < 2.6 and down - lip < gap - 1 else INK
    return None


def bell(across, down, light, eyes, jaw, cracked):
    if down < 1 and 3 < hypot(across, down + 3) < 6.5:
        return pick(BRONZE, 3 - across / 4 - (down + 3) / 5)
    # Seen from above, each ring of the bell sags in the middle.
    ring = down - 3.5 * min(1, max(0, down) / 30) * max(0, 1 - (across / 25) ** 2) ** 0.5
    half = half_width(ring)
    if ring > HEIGHT or abs(across) >= half:
        return None
    if feature := features(across, down, light, eyes, jaw):
        return feature
    if cracked and (away := from_crack(across, down)) < 2:
        return light[2] if away < 0.7 else INK
    turn = across / half
    level = 4.5 - 2.7 * abs(turn + 0.4) ** 1.15 - 1.6 * max(0, -turn - 0.6) + (0.8 if ring < 5 else 0) - 0.8 * cracked
    level += 0.9 * (abs(turn + 0.45) < 0.07) + 0.9 * (turn > 0.88)
    for band in (8, 36, 42):
        level += 1 if band <= ring < band + 1 else -1.4 if band + 1 <= ring < band + 2.2 else 0
    if 38.2 <= ring < 42:
        return pick(BRONZE, level + 0.5) if abs((across + 27) % 6 - 3) + abs(ring - 40.1) < 1.9 else pick(PATINA, level)
    drip = 10.2 + 5 * max(0, sin(across * 1.3)) * abs(turn) + 14 * max(0, abs(turn) - 0.72)
    return pick(PATINA if 10.2 <= ring < drip else BRONZE, level - 1.2 * (ring > HEIGHT - 1))


def pose(cracked, lift=9, tilt=0, fists=(33, 14), eyes=1, jaw=0, light=None):
    """`fists` is how far out they are, and how high. `tilt` is in degrees, with the top to the right."""
    light = ramp(light or ("royY" if cracked else "etTW"))
    picture, middle = Canvas(SIZE, SIZE), GROUND - lift - HEIGHT / 2 - 3
    c, s = cos(radians(tilt)), sin(radians(tilt))
    if lift > 3:
        x, y = 48 - round(tilt * 0.1), GROUND - lift + 2
        picture.box(x - 1, y - 12, 3, 10, INKS["Z"])
        picture.disc(x, y, 5, lambda px, py: pick(ramp("DZzs"), 4 - hypot(px - x + 2, py - y) / 1.7))
    for side in (-1, 1):
        shoulder = (48 + side * 16 * c + 8 * s, middle + side * 16 * s - 8 * c)
        for link in range(7):
            share = link / 6
            x = shoulder[0] + (48 + side * fists[0] - shoulder[0]) * share
            y = shoulder[1] + (GROUND - fists[1] - 11 + 10 * (fists[1] > 40) - shoulder[1]) * share
            picture.put(drawn(".Ss. S..z s..z .zz."), round(x) - 2, round(y) - 2)

    def paint(x, y):
        dx, dy = x + 0.5 - 48, y + 0.5 - middle
        return bell(dx * c + dy * s, dy * c - dx * s + HEIGHT / 2, light, eyes, jaw, cracked)

    picture.outline().put(Canvas(SIZE, SIZE).box(12, round(middle) - 36, 72, 70, paint).outline())
    fist = drawn(FIST, swapped("eEt", "pqP") if light[1] == INKS["p"] else INKS).outlined()
    fist = fist.upside_down() if fists[1] > 40 else fist
    for side in (-1, 1):
        picture.stand(fist, 48 + side * fists[0], SIZE - GROUND + fists[1] - 1)
    return picture


def boss(cracked=False):
    at = lambda **settings: pose(cracked, **settings)
    red, violet, down = "qpPW", "xvVW", (34, 0)
    sheet = Sheet([0.5, GROUND / SIZE])
    sheet.clip("idle", [at(lift=lift, fists=(33, high)) for lift, high in ((9, 15), (10, 14), (11, 15), (10, 16))],
               0.18)
    sheet.clip("sleep", [at(lift=0, fists=down, eyes=0)])
    sheet.clip("wake", [at(lift=0, fists=down, eyes=0.3), at(lift=0, tilt=3, fists=down, eyes=0.6),
                        at(lift=2, tilt=-3, fists=down), at(lift=6, fists=(35, 8), jaw=2),
                        at(lift=12, fists=(38, 26), jaw=4), at(lift=10, fists=(35, 20), jaw=2)], 0.18, once=True)
    sheet.clip("walk", [at(lift=lift, tilt=tilt, fists=(33, 23 - lift))
                        for lift, tilt in ((9, 6), (11, 2), (9, -3), (11, 2))],
               0.16)
    sheet.clip("windup", [at(lift=lift, fists=fists, jaw=2, light=red) for lift, fists in
                          ((11, (37, 30)), (15, (35, 52)), (19, (29, 68)), (21, (26, 74)))], 0.1, once=True)
    sheet.clip("slam", [at(lift=10, fists=(36, 36), jaw=4, light=red), flashed(at(lift=0, fists=(36, 0), jaw=4), 0.35),
                        at(lift=2, fists=(36, 1), jaw=2), at(lift=0, fists=(36, 0)), at(lift=5, fists=(34, 6))], 0.08,
               once=True)
    sheet.clip("toll", [at(lift=13, tilt=tilt, fists=(38, 28), jaw=3) for tilt in (0, 14, 20, 14, 0, -14, -20, -14)],
               0.07, events={2: "toll", 6: "toll"})
    sheet.clip("summon", [at(lift=lift, tilt=tilt, fists=(38, 34 + lift), jaw=4, light=violet)
                          for lift, tilt in ((14, -3), (15, 3))], 0.08)
    sheet.clip("brace", [at(lift=lift, tilt=tilt, fists=(31, 20), eyes=0.6, light=red)
                         for lift, tilt in ((8, -6), (7, -13), (6, -18))], 0.1, once=True)
    sheet.clip("charge", [at(lift=lift, tilt=22, fists=(36, 26), jaw=3, light=red) for lift in (9, 11)], 0.07)
    sheet.clip("stunned", [at(lift=2, tilt=tilt, fists=down, eyes=0.35, jaw=2, light="UuyY") for tilt in (-7, 0, 7, 0)],
               0.16)
    sheet.clip("hurt", [flashed(at(tilt=-4, jaw=2)), at(tilt=-2, eyes=0.5)], 0.07, once=True)
    sheet.clip("fall", [flashed(pose(True, 12, -8, (38, 30), jaw=4)), pose(True, 13, 8, (38, 34), jaw=4),
                        flashed(pose(True, 12, -6, (38, 24), jaw=4), 0.4), pose(True, 7, 6, (36, 10), 0.6, 3),
                        pose(True, 1, -12, (37, 0), 0.3, 2), pose(True, 0, -8, (37, 0), 0, 2, "KKKK")], 0.18, once=True)
    return sheet
