"""Four layers for each theme, from the sky forwards. Each joins itself from right to left."""

from math import hypot, sin, tau
from random import Random

from canvas import Canvas, drawn, mix, pick
from props import crystal, foliage, mushroom, pine

WIDTH, HEIGHT = 480, 270


def layer():
    return Canvas(WIDTH, HEIGHT, wraps=True)


def waves(level, *terms):
    """A height for each x. A term is a whole number of waves, their size and their phase."""
    heights = [round(level + sum(size * sin((count * x / WIDTH + phase) * tau) for count, size, phase in terms))
               for x in range(WIDTH)]
    return lambda x: heights[x % WIDTH]


def banded(tones, level, x, y):
    """Flat bands, with a little chequering where two meet."""
    return pick(tones, level + ((-0.12, 0.04), (0.12, -0.04))[y % 2][x % 2])


def blend(*stops, steps=3):
    return [mix(a, b, step / steps) for a, b in zip(stops, stops[1:]) for step in range(steps)] + [stops[-1]]


def sky(tones, horizon):
    return layer().fill(lambda x, y: banded(tones, y / horizon * len(tones), x, y))


def land(canvas, top, rim, tones, depth=70):
    """Ground below `top`, which fades through `tones` as it goes down."""
    for x in range(WIDTH):
        for y in range(max(0, top(x)), HEIGHT):
            canvas[x, y] = rim if y < top(x) + 2 else banded(tones, (y - top(x)) / depth * len(tones), x, y)
    return canvas


def cloud(canvas, middle, base, width, tones, random, tall=0.2):
    puffs = Canvas(WIDTH, base, wraps=True)
    balls = []
    for step in range(-width // 2, width // 2, 7):
        bulk = 1 - abs(2 * step / width) ** 1.4
        radius = 4 + bulk * width * tall * random.uniform(0.3, 0.7)
        balls.append((middle + step, base - radius * random.uniform(0.1, 0.2 + bulk), radius))
    for tone, shrink, rise in zip(tones, (0, 1, 3), (0, 2, 5)):
        for x, y, radius in balls:
            puffs.disc(x - rise / 2, y - rise, radius - shrink, lambda x,
                       y: tone if not shrink or puffs[x, y] else None)
    canvas.put(puffs)


def mountains(canvas, peaks, rock, snow, haze, mist_from, random):
    """`rock` and `snow` are each a lit and a shaded colour."""
    def wander(reach):
        offsets = [0.0]
        while len(offsets) < HEIGHT:
            drift = random.uniform(-reach, reach)
            offsets += [offsets[-1] + drift * step for step in range(1, random.randrange(4, 11))]
        return offsets

    fog = {color: blend(color, haze, steps=5) for color in (*rock, *snow)}
    for middle, top, spread in peaks:
        left, right, spine, snowline = wander(0.7), wander(0.7), wander(1.1), wander(1.8)
        for down in range(HEIGHT - top):
            y = top + down
            for across in range(round(left[down] - down * spread) - 1, round(right[down] + down * spread) + 1):
                side, ridge = across - spine[down], snowline[(across + 90) % 200] - snowline[90]
                gully = down > 12 and (across + down * 0.55 + left[down] * 2) % 26 < min(5, down / 12) and side < -4
                white = down < (mist_from - top) * 0.42 + ridge * 0.6 + abs(across % 10 - 5)
                canvas[middle + across, y] = banded(fog[(snow if white else rock)[side > 0 or gully]],
                                                    (y - mist_from) / 11, middle + across, y)
    return canvas


def windmill(canvas, x, base, wall, shade, roof):
    canvas.polygon([(x - 7, base), (x - 4, base - 24), (x + 4, base - 24), (x + 7, base)], lambda px,
                   y: wall if px < x + 2 else shade)
    canvas.polygon([(x - 6, base - 23), (x, base - 31), (x + 6, base - 23)], roof).box(x - 2, base - 9, 3, 6, roof)
    for dx, dy in ((1, 1), (-1, 1), (1, -1), (-1, -1)):
        for step in range(14):
            canvas[x + dx * step, base - 23 + dy * step] = roof
            if step > 3:
                canvas.box(x + dx * step + (1 if dy < 0 else -3), base - 23 + dy * step, 3, 1, wall)


def meadow():
    random = Random(4)
    air = sky(blend(0x5A9FE0, 0x86C4EE, 0xB9E2F0, 0xF0F2DC), 215)
    for radius, strength in ((34, 0.12), (25, 0.25), (17, 1)):
        air.disc(392, 46, radius, lambda x, y: mix(air[x, y], 0xFFFBE0, strength))

    far = layer()
    for place in ((50, 62, 84), (205, 36, 48), (300, 84, 100), (430, 108, 50), (150, 116, 56)):
        cloud(far, *place, (0xBFDDF4, 0xE2F1FA, 0xFFFFFF), random)
    mountains(far, ((330, 112, 1.3), (120, 92, 1.15), (205, 126, 1.4), (440, 134, 1.5), (20, 130, 1.3)),
              (0x9CC0DE, 0x8AAED6), (0xEEF6F8, 0xC0D8EE), 0xC4E4E4, 165, random)

    hills, back, front = layer(), waves(184, (2, 11, 0.1), (3, 6, 0.6)), waves(206, (2, 9, 0.55), (5, 4, 0.2))
    windmill(hills, 150, back(150) + 3, 0xE8EEDC, 0xB8CFC4, 0x8A9FAC)
    land(hills, back, 0xBCE0B4, blend(0xA0D0AC, 0xB0DAC4))
    for x in (30, 41, 49, 232, 243, 330, 341, 352, 361, 420):
        foliage(hills, x, back(x) - random.randrange(3), random.randrange(5, 8), (0x82B8A8, 0x8CC2A8, 0x9CCEAA))
    land(hills, front, 0xAAD89C, blend(0x8AC498, 0x98CCB0))

    woods, floor = layer(), waves(238, (3, 5, 0.3), (7, 2, 0))
    tones = (0x549484, 0x5CA086, 0x6AAE88, 0x7CBC8C)
    for x, tall in ((24, 46), (62, 30), (214, 36), (256, 56), (296, 32), (410, 40)):
        top = floor(x) - tall
        woods.box(x - 2, top, 5, tall, lambda px, y: 0x5A8880 if px < x + 1 else 0x507C7C)
        for dx, dy, radius in ((0, -9, 13), (-12, 2, 11), (12, 3, 11), (0, 4, 11)):
            foliage(woods, x + dx, top + dy, radius, tones)
    land(woods, floor, tones[0], tones[:1])
    for x in range(0, WIDTH, 15):
        foliage(woods, x, floor(x) + random.randrange(4), random.randrange(9, 15), tones)
    for x in range(0, WIDTH, 20):
        foliage(woods, x, 262 + random.randrange(8), random.randrange(14, 20), (0x407874, 0x468278, 0x4C8C7E))
    return air, far, hills, woods


def spire(canvas, middle, base, length, half, tones, random):
    """A stalagmite, or with a length below zero a stalactite."""
    wobble = 0
    for step in range(abs(length)):
        wobble = random.uniform(-1, 1) if step % 5 == 0 else wobble
        wide = half * (1 - step / abs(length)) ** 1.4 + 0.8
        left = round(middle - wide + wobble * min(1, wide / 4))
        canvas.box(left, base - step * (1 if length > 0 else -1), round(2 * wide), 1, lambda x,
                   y: tones[x - left < wide * 0.6])


def cave():
    random = Random(9)
    tones = blend(0x151A33, 0x1B2C4A, 0x22465E, 0x2C6470)
    air = layer().fill(lambda x, y: banded(tones, 9.6 - abs(y - 175) / 19 + 0.8 * sin((2 * x / WIDTH + 0.1) * tau), x,
                                           y))
    for x, waist in ((40, 7), (135, 12), (262, 5), (330, 15), (425, 8)):
        for y in range(HEIGHT):
            half = waist + ((y - 130) / 26) ** 2 + sin(y / 6 + x) + sin(y / 17 + x)
            air.box(round(x - half), y, round(2 * half), 1, lambda px,
                    y: mix(air[px, y], 0x151A33, 0.16 if px < x - half / 2 else 0.28))
    for shade, longest in (((0x19233F, 0x1C2A48), 88), ((0x13162C, 0x171C36), 50)):
        for x in range(0, WIDTH, 16):
            spire(air, x + random.randrange(9), 0, -random.randrange(16, longest), random.randrange(9, 16), shade,
                  random)
    for _ in range(46):
        x, y = random.randrange(WIDTH), random.randrange(30, 170)
        air[x, y] = mix(air[x, y], 0x8FF0D0, random.uniform(0.25, 0.6))

    far = layer()
    for x in range(0, WIDTH, 24):
        spire(far, x + random.randrange(14), 222, random.choice((30, 45, 60, 75, 115)), random.randrange(10, 18),
              (0x224660, 0x28546A), random)
    land(far, waves(212, (3, 5, 0), (8, 2, 0.3)), 0x28546A, blend(0x224660, 0x2A5C6C), 40)

    grove, floor = layer(), waves(228, (2, 8, 0.3), (7, 3, 0.1))
    for x, top, half in ((70, 140, 30), (112, 184, 16), (300, 160, 24), (268, 196, 12), (420, 190, 14)):
        one = layer()
        mushroom(one, x, top, half)
        grove.put(one.recolored(lambda color: mix(color, 0x1D3A56, 0.8)))
    land(grove, floor, 0x25566A, blend(0x1C3652, 0x1E405A), 40)

    near, floor = layer(), waves(250, (3, 6, 0.7), (11, 2, 0.2))
    for x, length in ((10, 70), (32, 40), (190, 56), (215, 90), (238, 36), (440, 44)):
        spire(near, x, 262, length, 14, (0x172541, 0x1C304E), random)
    for x in (120, 350):
        for dx, *shape in ((0, 36, 6, 0.08), (-9, 22, 4, -0.45), (10, 24, 4, 0.5)):
            crystal(near, x + dx, floor(x) + 2, *shape, (0x1C2444, 0x2A2E5C, 0x35386E, 0x444682, 0x585898))
    return air, far, grove, land(near, floor, 0x1D3E54, (0x172541,))


def peak():
    random = Random(6)
    air = sky(blend(0x241E4E, 0x43327A, 0x7E4A92, 0xC8648E, 0xF0907E, 0xFCC890), 205)
    for _ in range(80):
        x, y = random.randrange(WIDTH), round(95 * random.random() ** 1.5)
        air[x, y] = mix(air[x, y], 0xFFF4D6, random.uniform(0.3, 0.9) * (1 - y / 130))
    for x, y in ((40, 22), (188, 44), (300, 14), (446, 38)):
        air.put(drawn(".s. sws .s."), x, y)
    air.disc(96, 44, 11, lambda x, y: 0xFFF0D0 if hypot(x - 101, y - 40) > 10 else None)
    for radius, strength in ((52, 0.1), (38, 0.2), (24, 0.9)):
        air.disc(330, 134, radius, lambda x, y: mix(air[x, y], 0xFFE9B0, strength))
    for x, y, length in ((250, 104, 60), (400, 122, 50), (60, 112, 70), (170, 82, 40), (345, 138, 36), (440, 78, 34)):
        under = mix(air[x, y], 0xFFC0A0, 0.45)
        body = mix(air[x, y], 0x7E4A92, 0.3)
        for row, (share, shift) in enumerate(((0.25, -9), (0.5, -5), (0.8, 2), (1, 0), (0.6, 8))):
            air.box(round(x + shift - length * share), y + row, round(2 * length * share), 1, under
                    if row > 2 else body)

    def lit_from_the_right(canvas):
        return layer().put(canvas.mirrored())

    far = mountains(layer(), ((330, 96, 1.0), (250, 128, 1.2), (420, 122, 1.1), (40, 134, 1.2), (150, 164, 1.6)),
                    (0xA8709E, 0x8A5E9A), (0xFAC4B8, 0xB890C0), 0xD890A0, 172, random)

    middle = mountains(layer(), ((70, 156, 1.25), (215, 174, 1.5), (370, 150, 1.2)),
                       (0x7A5890, 0x604C86), (0xDCA8BC, 0x9480B8), 0x9A6C9C, 212, random)
    for x in range(0, WIDTH, 80):
        cloud(middle, x, 272, 110, (0xA478A6, 0xB484AC, 0xC492B2), random, 0.26)

    near, floor = layer(), waves(250, (2, 7, 0.2), (5, 3, 0.5))
    for needles, snow, places in (((0x5C4C86,), (0x6C5A94, 0x7C68A0), range(4, WIDTH, 17)),
                                  ((0x423A70, 0x484078), (0x5C5490, 0x7468A2), (20, 44, 150, 176, 196, 310, 400, 428))):
        for x in places:
            tall = random.randrange(22, 40) * (len(needles) + 1) // 2 + 4
            pine(near, x, floor(x) - tall, floor(x) + 4, tall * 0.3, needles, snow)
    return air, lit_from_the_right(far), lit_from_the_right(middle), land(near, floor, 0x8478B0,
                                                                          blend(0x6A5E9C, 0x564C88), 24)


BACKDROPS = (meadow, cave, peak)
