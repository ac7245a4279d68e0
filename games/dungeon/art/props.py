"""What stands in the rooms."""

from math import sin, tau
from random import Random

from canvas import Canvas, drawn, faded, pick
from flame import fire
from palette import CRYPT, INK, INKS, ramp, swapped
from sheet import FEET, Sheet
from walls import overgrow

LID = """
    .uyBBBBBBBBBBuU.
    uyYNNNNNNNNNNyuU
    uyBBBBBBBBBBBBuU
    uybBBBbbBBBBbbuU
    UubbbbbyybbbbbUa
    UuuuuuyYyuuuuuUa"""
OPEN_LID = """
    .UuuuuuyyuuuuUU.
    UunnnnnnnnnnnnUa
    UunbbbbbbbbbbnUa
    UunbbbbbbbbbbnUa
    UunnnnnnnnnnnnUa
    aUUUUUUUUUUUUUaa"""
MOUTH = "uyKKKKKKKKKKKKuU uyKnnnnnnnnnnKuU uyyyyyyyyyyyyyuU"
COFFER = """
    AAAAAAyKKuAAAAAA
    uyBBBByuKuBBBBuU
    uybbbbbuUbbbbbuU
    uyBBBBBBBBBBBbuU
    uybbbbbbbbbbbbuU
    UuuUnnnnnnnnUuUa"""
POT = """
    ...NFFNNB...
    ..NnKKKKnB..
    ...NNNNBb...
    ...bBBBbn...
    .BNFNNNBBb..
    BNFFNNNBBBb.
    etTttteeeEE.
    BeNeNeBeBEb.
    BNNNNNBBBbb.
    bBNNBBBBbbn.
    .bBBBBbbbn..
    ..nbbbbnn..."""
STATUE = """
    .......4554.......
    ......455443......
    .....45544432.....
    .....45411132.....
    ....4541000132....
    ....4410000032....
    ....4410t0t032....
    ....3441000132....
    ...445441113332...
    ..45544443333322..
    .4554434553233221.
    .4544324432123221.
    .4443245543213221.
    .3444455443333221.
    ..33322yuu1222211.
    ..3432yYyuU12321..
    ..4432yYyuU12321..
    ..443yYyyuuU2321..
    ..44321uU1123321..
    ..44324322323321..
    ..45324432323321..
    ..45324432323321..
    .445324432323322..
    .4543244323233221.
    .4432344322323221.
    34432343322323221."""
BARREL = """
    ...bBBBBBBb...
    .bBNNNBNNNBBb.
    bBNNNNBNNNBNBb
    bNbBBBbBBBbbBn
    bBNNNNNNBBBBbn
    zsSSssssszzzZZ
    bBNbNNBbBBnbbn
    bNNbNNBbBBnbbn
    bNNbNNBbBBnbbn
    bNNbNBBbBBnbbn
    bBNbNBBbBbnbbn
    zsSSssssszzzZZ
    .bBbBBBbBbnbn.
    .nbnbBBnbbnnn.
    ...nnbbnnnn..."""
SIGN = """
    NNNNNNNNNNNB
    NBBBBBBBBBBb
    NBnnBnnnnBBb
    NBBBBBBBBBBb
    NBnnnnBnnBBb
    NBBBBBBBBBBb
    bbbbbbbbbbbn
    .....nn.....
    .....Bb.....
    .....Bb.....
    .....Bb....."""


def standing(picture, width, height):
    return Canvas(width, height).stand(picture.outlined())


def block(stone, width, deep, high):
    """A block of stone, with `deep` rows of top and `high` of front."""
    def paint(x, y):
        if y < deep:
            return stone[5 if y == deep - 1 or x == 0 else 4]
        return stone[1 if y == deep + high - 1 or x == width - 1 else 3 if x == 0 else 2]

    return Canvas(width, deep + high).fill(paint)


def chest():
    sheet = Sheet([0.5, 22 / 24])
    for prefix, inks in (("", swapped("aUuyY", "ZzsSW")), ("grand_", swapped("nbBN", "XQqp"))):
        def frame(lid, lift, mouth_inks=inks):
            box = Canvas(16, 22).stand(drawn(MOUTH, mouth_inks), lift=5).stand(drawn(COFFER, inks))
            return standing(box.stand(drawn(lid, inks), lift=lift), 24, 24)

        shining = inks | {"K": INKS["Y"], "n": INKS["W"]}
        sheet.clip(prefix + "shut", [frame(LID, 6)])
        sheet.clip(prefix + "opening", [frame(LID, 5), frame(LID, 8, shining), frame(OPEN_LID, 9, shining),
                                        frame(OPEN_LID, 8, shining), frame(OPEN_LID, 8)], 0.08, once=True)
        sheet.clip(prefix + "open", [frame(OPEN_LID, 8)])
    return sheet


def pot():
    whole = drawn(POT)

    def burst(spread, fall):
        picture = Canvas(24, 24)
        for column in range(3):
            for row in range(3):
                shard = whole.cut(4 * column, 4 * row, 4 - spread // 3, 4 - spread // 2)
                x = 6 + 4 * column + (column - 1) * spread + (row - 1) * (spread // 3)
                flying, fallen = 10 + 4 * row + (row - 2) * spread, 17 + (row + column) % 3 * 2
                picture.put(shard, x, round(flying * (1 - fall) + fallen * fall))
        return picture.outline()

    return (Sheet([0.5, 22 / 24]).clip("whole", [standing(whole, 24, 24)])
            .clip("break", [burst(1, 0), burst(3, 0.1), burst(4, 0.55), burst(4, 1)], 0.06, once=True))


def shrine():
    def frame(phase):
        lit, stone = phase is not None, CRYPT.stone
        picture = Canvas(32, 48).stand(block(stone, 28, 4, 4), lift=1)
        for x in (5, 23):
            picture.put(block(stone, 4, 1, 28), x, 12)
            for y in range(18, 38, 5):
                picture.put(drawn("xx .x" if y % 2 else "x. xx", {"x": INKS["T"] if lit else stone[0]}), x + 1, y)
        picture.put(block(stone, 28, 3, 3), 2, 7).put(block(stone, 16, 2, 2), 8, 4)
        picture.put(drawn("..Z.. .yyu. .YyU. .YyU. yyuuU ..U..", INKS if lit else swapped("UuyY", "AaUU")),
                    13 + (round(sin(phase * tau)) if lit else 0), 13)
        picture.put(drawn("yYYyyyuuuU .uyyuuuUa. ..UuuUUa.. ....Ua.... ..UuuUUa.."), 11, 36).outline()
        if lit:
            picture.put(fire(phase, ((12, 14, 4.6, 0),), "ettTTWW"), 4, 8)
        return picture

    return Sheet(FEET).clip("dark", [frame(None)]).clip("lit", [frame(step / 6) for step in range(6)])


def brazier():
    bowl = standing(drawn("""
        sSSsssssszzZ
        zsZoyZoyZrZZ
        .zZroZorZrZ.
        ..zssszzZZ..
        .....sZ.....
        ....zszZ....
        .....sZ.....
        ...zs..zZ...
        ..ss....zZ.."""), 16, 32)
    tongues = ((12, 15, 4.6, 0), (9, 8, 2.5, 0.35), (15, 9, 2.5, 0.7))
    return Sheet(FEET).clip("burn", [Canvas(16, 32).put(bowl).put(fire(step / 6, tongues), -4, -6)
                                     for step in range(6)], 0.09)


def pillar(theme):
    stone, picture = theme.stone, Canvas(14, 46)
    picture.stand(block(stone, 14, 4, 5))
    flutes = (3, 4, 5, 3, 4, 3, 2, 3, 2, 1)
    picture.box(2, 8, 10, 32, lambda x, y: pick(stone, flutes[x - 2] - (y in (20, 30)) - 2 * (y < 13)))
    picture.put(block(stone, 14, 7, 4))
    picture.box(3, 2, 8, 3, stone[3])
    return (overgrow(picture, Random(2), 4, 22, 41) if theme.moss else picture).outlined()


def statue():
    return standing(Canvas(22, 38).stand(block(CRYPT.stone, 22, 6, 6)).stand(drawn(STATUE, CRYPT.inks), lift=8), 24, 40)


def tomb():
    """A knight lies on its lid."""
    stone = CRYPT.stone
    lid = block((*stone[:4], stone[3], stone[4]), 30, 15, 3).put(drawn("""
        .......45554..............
        ......4555544554..........
        ..455.45444425555555544.55
        .45555254554u544444444425.
        .55415244yYyyyyyyyyyyu2244
        .55445234554u455555554425.
        .45415234444244444444332.5
        .23443.3443323333333322144
        ..1221.23322122222222111.1
        ...11...11111111111111....""", CRYPT.inks), 2, 2)
    picture = Canvas(30, 26).stand(block(stone, 28, 1, 9)).stand(lid, lift=8).box(1, 18, 28, 1, stone[0])
    picture.box(4, 20, 22, 3, stone[1]).box(4, 23, 22, 1, stone[3]).put(drawn("..u.. .uyU. UuuUU"), 13, 20)
    return standing(picture.put(drawn("1. .1 .1 1.", CRYPT.inks), 22, 13), 32, 28)


def crate():
    n, b, mid, lit = ramp("nbBN")
    picture = Canvas(14, 18).box(0, 0, 14, 7, lambda x, y: lit if x in (0, 13) or y in (0, 6) else b if x % 4 == 0
                                 else mid)
    picture.box(0, 7, 14, 11, lambda x, y: mid if x in (0, 13) or y in (7, 16) or abs(x - (y - 7) * 1.4) < 1.4
                else n if y % 3 == 2 else b)
    return picture.outlined()


def nest():
    """A burrow in a heap of earth, with eyes in it."""
    return Canvas(24, 16).centre(drawn("""
        .......bBBNBBb..b.....
        ..b.bBBNNBBBBBBb......
        ...bBNBbnnnnnbbBBb..B.
        ..bBNbnAAAAAAAnnbBb...
        .bBBbnAKKKKKKKKAnbBb..
        .BNbnKKVKVKKKKKKAnBbb.
        bBBbKKKKKKKKKvKvKnBBbn
        bBNBKKKKKKKKKKKKKBNbbn
        .bBNNBKKKKKKKKKBNNbbn.
        .nbBBNNBNwNNBNNBBbbn..
        b.nbbBBBBCwBBbBbbnn.b.
        ....nnbbbbbnbbnnn.....""").outlined(faded(INK, 0.5)))


def images():
    return {"nest": nest(), "statue": statue(), "tomb": tomb(), "crate": crate(),
            "barrel": standing(drawn(BARREL), 16, 20), "sign": standing(drawn(SIGN), 16, 16)}
