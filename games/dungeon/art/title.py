"""The title's backdrop: the belfry on its barrow, under the moon."""

from math import cos, exp, hypot, sin
from random import Random

from canvas import Canvas, drawn, mix, pick
from hero import hero
from palette import INK, INKS, ramp

WIDTH, HEIGHT, MOON, TOWER = 480, 270, (388, 128), 386
SKY = (0x14101F, 0x1A1630, 0x211E42, 0x282A54, 0x2F3C66, 0x385478, 0x477288, 0x62989A)
HILL = (0x14101F, 0x191A2E, 0x1E263C, 0x26384A, 0x35585C, 0x5A8C80)


def dither(x, y):
    return ((0, 2), (3, 1))[y % 2][x % 2] / 4 - 0.375


def sky(picture, chance):
    def paint(x, y):
        away = hypot(x - MOON[0], y - MOON[1])
        return pick(SKY, 0.3 + y / 48 + 4.2 * exp(-max(0, away - 46) / 46) + 0.5 * dither(x, y))

    picture.fill(paint)
    for _ in range(130):
        x, y = chance.randrange(WIDTH), int(170 * chance.random() ** 1.5)
        picture[x, y] = mix(picture[x, y], INKS["w"], chance.choice((0.2, 0.35, 0.8)))
    picture.disc(*MOON, 48, lambda x, y: 0xE6F2D2 if hypot(x - MOON[0] + 6, y - MOON[1] + 5) < 48 + 4 * dither(x, y)
                 else 0xBCDCC0)
    for dx, dy, radius in ((-30, -14, 7), (-36, 8, 4), (28, -22, 6), (33, 6, 8), (-20, -33, 3), (-27, 22, 5)):
        picture.disc(MOON[0] + dx, MOON[1] + dy, radius, 0xCDE4C6)
    for left, top, length in ((10, 118, 130), (70, 140, 150), (270, 156, 100), (410, 150, 90), (210, 108, 90)):
        cloud = Canvas(WIDTH, HEIGHT)
        for x in range(left, left + length):
            swell = sin((x - left) / length * 3.14)
            high = round(swell * (4 + 3 * abs(sin(x / 11)) + 2 * abs(sin(x / 4.7))))
            cloud.box(x, top - high, 1, high + round(2 * swell), INK)
        for x, y in cloud.pixels:
            picture[x, y] = mix(picture[x, y], *((SKY[4], 0.7) if cloud[x, y - 1] else (SKY[7], 0.35)))


def land(picture, surface, paint):
    """`paint` is a function of x, y and the depth under the surface."""
    for x in range(WIDTH):
        top = round(surface(x))
        picture.box(x, top, 1, HEIGHT - top, lambda x, y: paint(x, y, y - top))


def barrow(x):
    return 232 - 58 * exp(-(((x - TOWER) / 105) ** 2)) + 1.2 * sin(x / 7)


def turf(x, y, depth):
    moonlight = (1 + 2.6 * exp(-(((x - TOWER) / 110) ** 2))) * exp(-depth / 11)
    return pick(HILL, 1.6 + moonlight + 0.6 * dither(x, y) + 0.3 * sin(x * 1.7 + y * y))


def foreground(x):
    return 258 - 30 * exp(-(((x - 70) / 90) ** 2)) + 1.5 * sin(x / 13)


def belfry(picture):
    tower = Canvas(WIDTH, HEIGHT)
    masonry = lambda x, y: HILL[1] if y % 5 == 0 or (x + y // 5 * 4) % 9 == 0 else HILL[2]
    tower.polygon([(TOWER - 19, 104), (TOWER + 19, 104), (TOWER + 20, 160), (TOWER + 28, 182), (TOWER - 28, 182),
                   (TOWER - 20, 160)], masonry)
    tower.polygon([(TOWER - 25, 105), (TOWER - 12, 92), (TOWER, 66), (TOWER + 7, 82), (TOWER + 5, 90), (TOWER + 13, 93),
                   (TOWER + 25, 105)], HILL[1])
    tower.box(TOWER - 23, 144, 46, 3, HILL[3])
    for at in Canvas(WIDTH, HEIGHT).disc(TOWER, 121, 13, INK).box(TOWER - 13, 121, 26, 23, INK).pixels:
        tower[at] = None
    tower.box(TOWER - 1, 107, 2, 8, INK).disc(TOWER, 121, 7, INK).disc(TOWER, 138, 2, INK)
    tower.polygon([(TOWER - 7, 120), (TOWER + 7, 120), (TOWER + 8, 130), (TOWER + 11, 136), (TOWER - 11, 136),
                   (TOWER - 8, 130)], INK)
    tower.put(drawn("tT....Tt .TT..TT."), TOWER - 4, 123).put(drawn(".o. oyo oyo oyo ror"), TOWER - 2, 155)
    picture.put(tower)


def doorway(picture):
    x, y = TOWER - 14, 214
    picture.box(x - 60, y - 40, 120, 80, lambda px, py: mix(picture[px, py], INKS["o"], 0.09 * int(max(
        0, 4 - hypot(px - x, (py - y + 4) * 1.5) / 11 + dither(px, py)))) if py > barrow(px) else None)
    for step in range(9):
        left, top = x - 9 - round(step**1.6 * 1.5), y + 1 + step * 4
        picture.box(left, top, 18 + step, 2, mix(INKS["u"], HILL[2], min(0.9, 0.2 + step * 0.1)))
    picture.box(x - 8, y - 21, 16, 21, lambda px, py: pick(ramp("Yyor"),
                                                           hypot(px + 0.5 - x, (py - y) * 0.6) / 4 + dither(px, py)))
    stones = Canvas(WIDTH, HEIGHT)
    for side in (-1, 1):
        stones.box(x - 3 + 11 * side, y - 21, 6, 22, lambda px, py: INKS["U"] if abs(px + 0.5 - x) < 9 else HILL[3])
    stones.box(x - 17, y - 27, 34, 6, lambda px, py: HILL[4] if py == y - 27 else INKS["a"] if py == y - 22
               else HILL[3])
    picture.put(stones.outline())


def branch(picture, chance, x, y, angle, length, width):
    for _ in range(round(length)):
        angle += chance.uniform(-0.13, 0.13)
        x, y = x + cos(angle), y + sin(angle)
        picture.disc(x, y, max(0.7, width), INK)
    if length > 6:
        for turn in (-0.5, 0.55):
            branch(picture, chance, x, y, angle + turn * chance.uniform(0.5, 1.3), length * chance.uniform(0.6, 0.8),
                   width * 0.62)


def title():
    picture, chance = Canvas(WIDTH, HEIGHT), Random(7)
    sky(picture, chance)
    land(picture, lambda x: 184 - 12 * abs(sin(x / 70 + 1)) - 5 * sin(x / 23) - 2 * abs(sin(x / 7)),
         lambda x, y, depth: pick((SKY[2], SKY[3], SKY[4], SKY[5]), (y - 174) / 10 + dither(x, y)))
    land(picture, lambda x: 208 + 5 * sin(x / 41) - (4 + 5 * abs(sin(x // 6 * 2.3))) * (1 - abs(x % 6 - 3) / 3),
         lambda x, y, depth: pick((SKY[2], SKY[3], SKY[4]), (y - 204) / 10 + dither(x, y)))
    belfry(picture)
    land(picture, barrow, turf)
    doorway(picture)
    for x, down in ((286, 6), (308, 14), (326, 5), (428, 8), (447, 20), (463, 6), (414, 34)):
        grave = drawn("..43. .4332 .4112 .4332 .4332 14332" if x % 4 else "..4.. ..3.. 44332 ..3.. ..3.. ..3.. .132.",
                      dict(zip("01234", HILL[1:])))
        picture.put(grave.outlined(HILL[1]), x, round(barrow(x)) + down - 9)
    land(picture, foreground, lambda x, y, depth: HILL[3] if depth == 0 else INK)
    for x in range(0, WIDTH, 3):
        picture.line(x, foreground(x), x + chance.randint(-1, 2), foreground(x) - chance.randint(0, 4), INK)
    branch(picture, Random(5), 26, 240, -1.5, 44, 6)
    return picture.put(hero("QqpP").frames[0], 72, round(foreground(88)) - 30)
