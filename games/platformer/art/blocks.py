"""The tiles that do something: ledges, spikes, blocks and liquids."""

from math import sin, tau

from canvas import Canvas, drawn, faded, mix
from palette import CAVE, INKS, PEAK
from terrain import relief

PLANK = """
KKKKKKKKKKKKKKKK
NNNNNNNNNNNNNNBn
BsBBBBbbBBBBBsBn
BBBbBBBBBBbbBBbn
bbbbbbbbbbbbbbbn
KKKKKKKKKKKKKKKK"""

BRACKET = "KnnnnK KBbbK. KBbK.. KbK... .K...."

SPIKE = "...K.... ..KWK... ..KWK... .KSWsK.. .KSWsK.. .KSSsK.. KSSSszK. KSSsszK. KzzzzZZK"

BRICK = """
.KKKKKKKKKKKKKK.
KOOOOOORONNOOOOK
KOooooorRoooooRK
KOooooorRooooorK
KrrrrrrrRrrrrrrK
KRRRRRRRRRRRRRRK
KOOrROOOOOOrROOK
KoorROooooorROoK
KoorRoooooorRooK
KrrrRrrrrrrrRrrK
KRRRRRRRRRRRRRRK
KOOOOOOrROOOOOrK
KOooooorROoooorK
KooooorrRooooorK
KrrrrrrrRrrrrrrK
.KKKKKKKKKKKKKK."""

CRUMBLE = """
.KKKKKKKKKKKKKK.
KwwwwwwcbwwwwwcK
KwcccccNbwccccNK
KwccccNbwcccccNK
KcccNNNbwccNccNK
KNNbbbbBbcccNNBK
KbbwwwwcNbbNNbbK
KwwccccccNBbbwcK
KwcccNcccNbwwcNK
KcccccccNBbccNBK
KNNcccNNBbcNNNBK
KBNNNNNBbKbBBBbK
.KBBBBBbK.KbbbK.
..KKbbbK...KKK..
....KKK.........
................"""

CRACKS = (
    ". .......K .......K ......K ......KK ...KKKK.K .KK......KK..KK ...........KK ..........K ..........K .........K",
    """. ...K...KK ...K...K....K ....K.KK...K ....K.KK...K ...KKKKKK.K .KK..K...KKK.KK
       .....K.....KK ....KK....KK ...K.K....K.K ...K..K..K...K""",
)

BLOCK = """
.KKKKKKKKKKKKKK.
K33333333333332K
K32222222222221K
K32022222222021K
K32222222222221K
K32222222222221K
K32222222222221K
K32222222222221K
K32222222222221K
K32222222222221K
K32222222222221K
K32222222222221K
K32022222222021K
K32222222222221K
K21111111111111K
.KKKKKKKKKKKKKK."""

EMBLEM = "...U.... ...UU... ..UwU... ..UwwU.U .UwwwUUU UwwWwwwU UwWWWwwU UwWWWWwU .UwWWwU. ..UUUU.."


def ledge(theme, left_end, right_end):
    tile = Canvas(16, 16).put(drawn(PLANK))
    if theme is PEAK:
        tile.put(drawn("0000000000000000 4444444444444444 3322.23332..2333 .2....22......2.", theme.inks))
    for is_end, x, bracket, left in ((left_end, 0, drawn(BRACKET), 1), (right_end, 15, drawn(BRACKET).mirrored(), 9)):
        if is_end:
            tile.box(x, 1, 1, 4, INKS["K"]).put(bracket, left, 6)
            tile[x, 0] = tile[x, 5] = None
    return tile


def post():
    return Canvas(16, 16).put(drawn("KbbnK " * 5 + "KbnnK KnnnK " + "KbbnK " * 9), 6, 0)


def spikes():
    return Canvas(16, 16).put(drawn(SPIKE), 0, 7).put(drawn(SPIKE), 8, 7)


def brick(theme):
    """Clay, but ice on the peak."""
    tones = {"meadow": (0x5C3036, 0x9A4A3A, 0xC46C45, 0xE59A62, 0xF5C48A),
             "cave": (0x40243E, 0x74405A, 0xA05E6A, 0xC98A80, 0xE8B8A0),
             "peak": (0x34549F, 0x4F86CC, 0x7DB8EC, 0xC0E8FF, 0xFFFFFF)}[theme.name]
    return drawn(BRICK, INKS | dict(zip("RroON", tones)))


def chip(theme):
    face = brick(theme)
    return drawn(".33. 3322 3221 .11.", {"3": face[1, 1], "2": face[3, 2], "1": face[3, 4]}).outlined()


def crumble(stage):
    tile = drawn(CRUMBLE)
    return tile.put(drawn(CRACKS[stage - 1])) if stage else tile


def block(letters):
    return drawn(BLOCK, INKS | {digit: INKS[letter] for digit, letter in zip("0123", letters)})


def bonus(frame):
    """A glint crosses it in frames 1 to 3."""
    tile = block("UuyY")
    tile.box(1, 1, 14, 14, lambda x, y: INKS["w"] if frame and 0 <= x + y + 2 - 8 * frame < 4 else None)
    return tile.put(drawn(EMBLEM), 4, 3)


def liquid(theme, frame, surface):
    deep, body, light, foam = theme.liquid

    def lava(x, y):
        """Cooling plates, with a glow that pulses along the cracks."""
        level = relief(((2, 3), (11, 5), (6, 12)), x, y)
        if level == 0:
            return mix(deep, body, 0.6) if (x + 4 * frame) % 16 < 6 else deep
        return mix(deep, CAVE.rock[2], 0.34 if level == 2 else 0.18)

    def paint(x, y):
        down = y - round(4.5 + 1.1 * sin((x / 16 + frame / 4) * tau)) if surface else 99
        if down < 0:
            return None
        if down < 2:
            return (foam, light)[down]
        shallow = down < 5 or (down == 5 and x % 2)
        if theme is CAVE:
            return body if shallow else lava(x, y)
        sway = (0, 1, 2, 1)[frame]
        ripple = (y == 3 and 2 <= x - sway < 6) or (y == 11 and 11 <= x + sway < 14)
        return faded(body if ripple or shallow else deep, 0.85)

    return Canvas(16, 16).fill(paint)


def waterfall(theme, frame):
    deep, body, light, foam = PEAK.liquid if theme is CAVE else theme.liquid

    def paint(x, y):
        along = (y - 4 * frame + (0, 9, 3, 13, 6, 1, 11, 5)[x // 2]) % 16
        return faded(foam if along == 5 and x % 4 < 2 else light
                     if along < 6 else mix(body, light, x // 2 % 3 * 0.15), 0.75)

    return Canvas(16, 16).fill(paint)
