"""Trees, rocks and ruins: six for each theme, of the same sizes in all. The backdrops borrow their parts."""

from math import atan2, hypot, sin
from random import Random

from canvas import Canvas, drawn, mix, pick
from palette import CAVE, INK, MEADOW, PEAK, ramp
from terrain import stone_at

LEAVES = (0x1F4A3C, 0x2A6645, 0x3E8A48, 0x66B04C, 0x9FD45E)
NEEDLES = (0x1C2A45, 0x23445A, 0x2F6468)
BARK = (0x3D2835, *ramp("nbB"))
STONE = (0x4A4463, 0x6A6685, 0x8F8CA6, 0xB9B6C6)
LEAF_CENTRES = ((1, 1), (6, 2), (11, 0), (3, 6), (9, 5), (14, 5), (0, 10), (6, 10), (12, 9), (3, 14), (9, 13), (14, 13))


def foliage(canvas, x, y, radius, tones=LEAVES):
    """A ball of leaves. Each leaf takes one tone, by where it is on the ball."""
    def paint(px, py):
        leaf_x, leaf_y = stone_at(LEAF_CENTRES, px % 16, py % 16)
        dx, dy = (px - px % 16 + leaf_x - x) / radius, (py - py % 16 + leaf_y - y) / radius
        rim = hypot(px - x, py - y) / radius + 0.07 * sin(atan2(py - y, px - x) * radius * 0.9)
        return pick(tones, len(tones) * (1.02 - 0.55 * hypot(dx + 0.35, dy + 0.65))) if rim < 1 else None

    canvas.box(x - radius - 1, y - radius - 1, 2 * radius + 3, 2 * radius + 3, paint)


def trunk(canvas, middle, top, half, tones=BARK, bend=1.5):
    for y in range(top, canvas.height):
        centre, wide = middle + bend * sin(y / 9), half + 4 * 0.72 ** (canvas.height - y)
        left, right = round(centre - wide), round(centre + wide)
        for x in range(left, right):
            grain = (x * 5 + (y + x * 3) // 7 * 3) % 7 == 0
            canvas[x, y] = pick(tones, 3.7 - 2.9 * (x - left) / (right - left) - grain - 1.5 * (y < top + 12))


def tree(width, height, balls):
    canvas = Canvas(width, height)
    trunk(canvas, width // 2, height // 2, width / 16)
    for ball in balls:
        foliage(canvas, *ball)
    return canvas.outline(LEAVES[0])


def bush(tones, berry):
    canvas = Canvas(32, 16)
    for ball in ((16, 11, 9), (8, 14, 6), (24, 14, 6)):
        foliage(canvas, *ball, tones)
    for x, y in ((8, 12), (14, 6), (19, 10), (25, 12)):
        canvas.put(drawn(berry), x, y)
    return canvas.outline(tones[0])


def pine(canvas, middle, top, bottom, half, needles=NEEDLES, snow=PEAK.crust[1:]):
    """Tiers of boughs, from the lowest up."""
    tiers = max(3, (bottom - top) // 12)
    for tier in range(tiers, 0, -1):
        hem, wide = top + (bottom - top) * tier / tiers, half * (tier + 0.6) / (tiers + 0.6)
        apex = max(top, hem - 1.9 * (bottom - top) / tiers)

        def paint(x, y):
            across, down = (x + 0.5 - middle) / wide, (y - apex) / (hem - apex)
            if abs(across) > max(down, 0) ** 1.25 + 0.04 or y > hem - abs((x - middle) % 5 - 2) - 2 * across * across:
                return None
            if y < hem - (bottom - top) / tiers * 0.42 + 1.3 * sin(x * 0.9 + tier * 2) - 2 * across:
                return pick(snow, len(snow) - 1.3 - 3 * across - (tier > 1 and down < 0.52))
            return pick(needles, 1.8 - 1.6 * across)

        canvas.box(round(middle - wide) - 1, int(apex), round(2 * wide) + 3, int(hem - apex) + 2, paint)


def snowy_pine(width, height):
    canvas = Canvas(width, height)
    trunk(canvas, width // 2, height - 18, 2.5, bend=0)
    pine(canvas, width // 2, 1, height - 8, width * 0.42)
    return canvas.outline(NEEDLES[0])


def crystal(canvas, x, y, length, half, lean, tones):
    def at(across, along):
        return x + across + lean * along, y - along + lean * across

    shoulder, tip = length - 1.6 * half, at(0, length)
    shard = Canvas(canvas.width, canvas.height, canvas.wraps)
    for left, right, side, facet in ((-1, -0.35, 3, 4), (-0.35, 0.45, 2, 3), (0.45, 1, 1, 2)):
        a, b = at(left * half, shoulder), at(right * half, shoulder)
        shard.polygon([at(left * half * 0.7, -4), a, b, at(right * half * 0.7, -4)], tones[side])
        shard.polygon([a, tip, b], tones[facet])
    canvas.put(shard.outline(tones[0]))


def crystals(width, height, shards, letters):
    canvas = Canvas(width, height)
    for x, *shape in shards:
        crystal(canvas, x, height, *shape, (0x2A2050, *ramp(letters), 0xF2E6FF))
    return canvas


def mushroom(canvas, middle, top, half, tones=(0x2A2050, *ramp("mlL"))):
    rise = round(half * 0.75)
    trunk(canvas, middle, top + rise - 2, half / 6, (0x483E70, 0x7C76A4, 0xAAA8C8, 0xD4D8E4))

    def cap(x, y):
        across, down = (x + 0.5 - middle) / half, (y - top - rise) / rise
        if down > 0:
            return (tones[0], CAVE.crust[2])[x % 2] if hypot(across * 1.1, down * 4.5) < 1 else None
        return pick(tones[1:], 3.05 - 1.75 * hypot(across + 0.3, down + 0.85)) if hypot(across, down) < 1 else None

    canvas.box(middle - half, top, 2 * half, 2 * rise, cap)
    for across, down, size in ((-0.6, 0.68, 0.1), (-0.05, 0.55, 0.13), (0.35, 0.28, 0.08), (0.62, 0.72, 0.1)):
        canvas.disc(round(middle + across * half), round(top + down * rise), size * half,
                    mix(tones[3], CAVE.crust[4], 0.6))


def giant_mushrooms():
    canvas, small = Canvas(64, 80), Canvas(64, 80)
    mushroom(canvas, 30, 2, 28)
    mushroom(small, 48, 52, 12)
    return canvas.outline(CAVE.rock[0]).put(small.outline(CAVE.rock[0]))


def capped(canvas, theme):
    """Lets moss or snow settle on whatever faces the sky."""
    for x in range(canvas.width):
        top = next((y for y in range(canvas.height - 4) if canvas[x, y] is not None), None)
        if top is not None and (theme is PEAK or sin(x * 0.24 - 0.9) > -0.2):
            for down, tone in enumerate((4, 3, 2) if sin(x * 1.1) < 0 else (4, 3, 3, 2)):
                if canvas[x, top + down] is not None:
                    canvas[x, top + down] = theme.crust[tone - (theme is not PEAK)]
    return canvas.outline(mix(INK, STONE[0], 0.4))


def stone_tones(theme):
    return STONE if theme is MEADOW else theme.rock[2:]


def boulder(theme):
    dark, shade, body, light = stone_tones(theme)
    canvas = Canvas(32, 24).polygon([(1, 24), (2, 13), (8, 4), (18, 2), (25, 8), (28, 24)], shade)
    canvas.polygon([(2, 21), (2, 13), (8, 4), (18, 2), (20, 11), (15, 20)], body)
    canvas.polygon([(3, 13), (8, 4), (18, 2), (19, 8), (10, 11)], light)
    canvas.polygon([(14, 24), (22, 17), (25, 9), (28, 24)], dark)
    canvas.polygon([(20, 24), (22, 18), (28, 17), (31, 24)], shade).polygon([(21, 22), (22, 18), (28, 17), (26, 21)],
                                                                            body)
    return capped(canvas, theme)


def ruin(theme):
    tones, random = stone_tones(theme), Random(3)
    canvas = Canvas(32, 48)
    canvas.polygon([(8, 42), (8, 4), (12, 2), (16, 7), (20, 8), (24, 13), (24, 42)],
                   lambda x, y: tones[0 if y % 13 == 5 else int("2332321221211010"[x - 8])])
    for left, top, width in ((6, 39, 20), (3, 43, 26)):
        canvas.box(left, top, width, 5, lambda x,
                   y: tones[3 if y == top else 1 if x > left + width - 5 or y > top + 2 else 2])
    for y in range(14, 42, 3) if theme is not PEAK else ():
        canvas.put(drawn(".32 321 21.", theme.inks), round(13 + 6 * sin(y / 5)) + random.randrange(2), y)
    return capped(canvas, theme)


def log(theme):
    canvas = Canvas(32, 16).box(2, 6, 24, 10, lambda x,
                                y: pick(BARK, 3.9 - (y - 6) * 0.33 - ((x + y * 7) % 13 < 4 and y % 2)))
    canvas = capped(canvas.put(drawn("Bb. Bbn .bn .bn"), 9, 2), theme)
    return canvas.put(drawn("..NNN.. .NBBBN. NBNNNBN NBNbNBN NBNbNBN NBNbNBN NBNNNBN .NBBBN. ..NNN..").outlined(BARK[0]), 22, 5)


def props(theme):
    if theme is MEADOW:
        own = [tree(64, 80, ((32, 17, 15), (17, 25, 13), (47, 25, 13), (12, 39, 10), (52, 39, 10), (39, 39, 12),
                             (25, 36, 13))),
               tree(48, 56, ((24, 14, 12), (13, 25, 10), (35, 25, 10), (24, 27, 10))), bush(LEAVES, "Pp pq")]
    elif theme is CAVE:
        own = [giant_mushrooms(),
               crystals(48, 56, ((24, 54, 7, 0.05), (17, 34, 5, -0.33), (31, 38, 5, 0.3), (13, 15, 3, -0.6),
                                 (25, 20, 4, -0.1),
                                 (36, 14, 3, 0.55)), "xvV"),
               bush((0x10283A, *CAVE.crust[:3]), "T")]
    else:
        own = [snowy_pine(64, 80), snowy_pine(48, 56), bush((*NEEDLES, *PEAK.crust[2:4]), "p")]
    low = crystals(32, 16, ((15, 15, 3, 0), (9, 10, 3, -0.5), (22, 11, 3, 0.5)), "mlL") if theme is CAVE else log(theme)
    return dict(zip(("large", "medium", "bush", "boulder", "ruin", "low"), own + [boulder(theme), ruin(theme), low]))
