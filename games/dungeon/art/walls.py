"""Walls: their tops, seen from above, their faces, which are two tiles high, and what hangs on them."""

from random import Random

from canvas import Canvas, drawn, faded, mix
from flame import fire
from palette import INK, INKS, ramp
from tsx import AROUND

COPING = 6

# The top, the height and the place of a joint in each course of a face. None crosses from one tile into the other.
COURSES = ((0, 6, 3), (6, 5, 10), (11, 5, 5), (16, 5, 12), (21, 5, 4))


def top(theme, mask):
    """Coping stones along each side that `mask` leaves open, and darkness within."""
    stone = theme.stone
    gaps = [cell for bit, cell in enumerate(AROUND) if not mask >> bit & 1]

    def paint(x, y):
        away = lambda at, side: (at, -1, 15 - at)[side + 1]
        depth, dx, dy = min(((max(away(x, dx), away(y, dy)), dx, dy) for dx, dy in gaps), default=(99, 0, 0),
                            key=lambda gap: (gap[0], abs(gap[1]) + abs(gap[2])))
        if depth > COPING:
            return stone[0] if depth < COPING + 2 else INK
        if depth == 0:
            return stone[2] if dy == 1 and dx == 0 else INK
        if depth == COPING:
            return stone[1]
        along = x if away(y, dy) > away(x, dx) else y
        if along % 8 == 7 and not (dx and dy):
            return stone[2]
        if depth == 1:
            return stone[5] if dy == 1 else stone[4]
        return stone[4] if (along % 8 == 0 or dy == 1 and depth == 2) else stone[3]

    return Canvas(16, 16).fill(paint)


def overgrow(picture, chance, patches, top, bottom):
    """Hangs moss on the stone."""
    for _ in range(patches):
        left, row = chance.randrange(1, 10), chance.randrange(top, bottom)
        for x in range(left, left + chance.randint(3, 5)):
            picture.box(x, row, 1, chance.randint(2, 4), INKS["h"]).box(x, row, 1, chance.randint(1, 2), INKS["g"])
    return picture


def face(theme, variant=0, left_end=False, right_end=False):
    """Bricks that cross a tile's edge are alike in every variant, so any two join."""
    stone, chance, picture = theme.stone, Random(variant), Canvas(16, 32)
    for row, height, joint in COURSES:
        second = joint + 8 + (chance.randint(-1, 1) if variant else 0) * (1 if joint < 8 else 0)
        first, second = sorted((joint, second % 16))
        tone = mix(stone[2], chance.choice((stone[1], stone[3], stone[3])), chance.choice((0, 0.35, 0.6)))
        bricks = ((second - 16, first, stone[2]), (first, second, tone), (second, first + 16, stone[2]))
        for left, right, color in bricks:
            picture.box(left, row, right - left, height, stone[1])
            picture.box(left + 1, row, right - left - 1, height - 1, color)
            picture.box(left + 1, row, right - left - 2, 1, mix(color, stone[4], 0.4))
        if variant and chance.random() < 0.35:
            picture.box(first + 1, row + height - 2, 2, 1, stone[1]).box(first + 1, row + height - 3, 1, 1, stone[1])
    picture.box(0, 26, 16, 1, stone[3]).box(0, 27, 16, 4, mix(stone[1], stone[2], 0.6)).box(8, 26, 1, 5, stone[1])
    picture.box(0, 31, 16, 1, stone[0]).box(0, 0, 16, 1, stone[0])
    picture.box(0, 1, 16, 2, lambda x, y: mix(picture[x, y], stone[0], 0.5))
    if variant == 4:
        picture.put(drawn("..0. .03. .0.. 03.. .00. ..03 ..0.", theme.inks), 6, 6)
        picture.put(drawn("0000000 0011111 0111111 0111112 3333333", theme.inks), 5, 21)
    if variant and theme.moss:
        overgrow(overgrow(picture, chance, variant % 3, 3, 12), chance, 1, 21, 28)
    if left_end:
        picture.box(0, 0, 1, 32, INK).box(1, 1, 1, 30, lambda x, y: mix(picture[x, y], stone[4], 0.45))
    if right_end:
        picture.box(15, 0, 1, 32, INK).box(14, 1, 1, 30, lambda x, y: mix(picture[x, y], stone[0], 0.45))
    return picture


def shadow(north, west):
    """What walls cast on the floor. With neither side, it is that of a corner to the north-west."""
    def paint(x, y):
        depths = [y / 6] * north + [x / 4] * west or [max(x / 4, y / 6)]
        return faded(INK, 0.42 if min(depths) < 0.5 else 0.24) if min(depths) < 1 else None

    return Canvas(16, 16).fill(paint)


def hung(picture, top):
    """Puts a picture on a face, with its shadow."""
    left = 8 - picture.width // 2
    return Canvas(16, 32).put(picture.recolored(lambda _: faded(INK, 0.4)), left + 1, top + 1).put(picture, left, top)


def torch(frame):
    bracket = drawn("sSSssz ZzzzZZ .ZBbZ. ..Bb.. .zssz. ..bn.. ..bn..").outlined()
    flame = fire(frame / 4, ((12, 10, 3.3, 0),)).cut(4, 14, 16, 14)
    return hung(bracket, 14).put(flame, 0, 1)


def banner(theme):
    return hung(drawn("""
        yuuuuuuuuuuU
        .6666666666.
        .7u777777u6.
        .7u877777u6.
        .7u87yy77u6.
        .7u8yYyu7u6.
        .7u8yYyu7u6.
        .7u8yYyu7u6.
        .7uyYyyuuu6.
        .7u87uU77u6.
        .7u877777u6.
        .7u877767u6.
        .7u877767u6.
        .7u777767u6.
        .7u77uu67u6.
        .7u7u66u7u6.
        .7uu6..6uu6.
        .7u6....6u6.
        .76......66.""", theme.inks).outlined(), 3)


def niche(theme):
    return Canvas(16, 32).put(drawn("""
        ....444444....
        ..4433113344..
        .433100001332.
        .4100KKKK0012.
        430KKKKKKKK032
        430KKKKKKKK032
        110KKKKKKKK011
        430KKCwwCKK032
        430KCwwwwCK032
        430KCKwwKCK032
        110KcKCCKcK011
        430K0CwwC00032
        43011CcCc11032
        55555555555554
        33333333333332
        .000000000000.""", theme.inks), 1, 7)


def chains():
    picture = Canvas(14, 24)
    for left, links in ((2, 4), (9, 3)):
        for link in range(links):
            picture.put(drawn(".S. s.z s.z .z."), left, 1 + 4 * link)
        picture.put(drawn(".sSs. s...z s...z .zzz."), left - 1, 1 + 4 * links)
    return hung(picture.outline(ramp("D")[0]), 3)
