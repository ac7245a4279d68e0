"""The mossback: a round, russet grazer with a garden on its back. It faces -z, and is 0.9 wide and 1.1 tall.

The body's origin is on the ground between the feet. From there, in blocks:

    neck, the origin of the head    (0, 0.625, -0.5)
    hips, the origin of each leg    (+-0.25, 0.375, +-0.3125)

The numbers below are in sixteenths of a block.
"""

from brushes import clouds
from canvas import drawn, pick
from glb import Model
from palette import GRASS, INKS, PALE_WOOD

FUR = (0x9A5632, 0xAE663A, 0xC07844, 0xCE8A51)
CREAM = (0xD9BF96, 0xE6D0A9, 0xF1E0BE)
HOOF, BLUSH = 0x4F3A32, 0xE58E78


def coat(ramp, seed):
    tufts = clouds(seed, 8, 5)
    return lambda face, picture: picture.fill(lambda x, y: pick(ramp, len(ramp) / 2 + 1.2 * tufts(x + len(face), y)))


def plain(color):
    return lambda face, picture: picture.fill(color)


fur, cream, moss = coat(FUR, 3), coat(CREAM, 5), coat(GRASS[1:], 8)


def flanks(face, picture):
    if face == "bottom":
        return cream(face, picture)
    fur(face, picture)
    for x in range(picture.width):
        picture.box(x, 0, 1, 2 + (x * 5 + 1) % 7 // 3, GRASS[1])
        picture.box(x, picture.height - 1 - x // 2 % 2, 1, 2, CREAM[1])
    return picture


def garden(face, picture):
    moss(face, picture)
    if face == "top":
        for x, y, petal in ((1, 2, "W"), (10, 4, "Y"), (3, 9, "Y"), (11, 12, "W"), (5, 14, "c"), (7, 1, "c")):
            picture[x, y] = INKS[petal]
    return picture


def daisy(face, picture):
    picture.fill(INKS["W"])
    return picture.box(2, 0, 1, 1, INKS["w"]) if face != "top" else picture.put(drawn("w.w.w ..Y.. wYyYw ..Y.. w.w.w"))


def body():
    model = Model().box((-6, 5, -8), (12, 8, 16), flanks).box((-7, 12, -7), (14, 3, 16), garden)
    model.box((2, 15, 4), (1, 2, 1), plain(GRASS[0])).box((0, 17, 2), (5, 1, 5), daisy)
    return model.box((-1.5, 8, 8), (3, 3, 2), cream)


def cheeks(face, picture):
    fur(face, picture)
    if face == "front":
        picture.put(drawn("""....cc.... ....cc.... .cc.cc.cc. .WKccccKW. .KKccccKK. ppccccccpp cccccccccc cccccccccc""",
                          INKS | {"c": CREAM[2], "p": BLUSH, "W": 0xFFFFFF}))
    return picture


def muzzle(face, picture):
    picture.fill(CREAM[2 if face == "top" else 1])
    if face in ("front", "top"):
        picture.box(1, 0, 2, 1, HOOF)
    return picture


def ear(face, picture):
    picture.fill(FUR[1])
    return picture.box(0, 1, 3, 1, BLUSH) if face == "front" else picture


def head():
    model = Model().box((-5, -3.5, -6), (10, 8, 7), cheeks).box((-2, -3.5, -8), (4, 3, 2), muzzle)
    for side in (-1, 1):
        model.box((side * 6.5 - 1.5, 1, -3), (3, 3, 1), ear)
        model.box((side * 2.5 - 0.5, 4.5, -4), (1, 3, 1), plain(PALE_WOOD[4]))
        model.box((side * 3.5 - 0.5, 5.5, -4), (1, 1, 1), plain(PALE_WOOD[3]))
    return model


def shin(face, picture):
    if face == "bottom":
        return picture.fill(HOOF)
    return fur(face, picture).box(0, 4, 3, 1, CREAM[1]).box(0, 5, 3, 2, HOOF)


def leg():
    return Model().box((-1.5, -6, -1.5), (3, 6, 3), shin)
