"""The players, who face up, and their enemies, who face down."""

from picture import Picture
from shapes import around, circle, ellipse, pair, polygon, regular, stroke, symmetric

WHITE, PALE = 0xF4F7FF, 0xAEBBD6
STEEL, IRON, SOOT = 0x8D94B0, 0x555A78, 0x2B2D44


def player(trim, glow, wing, stripe):
    p = Picture(76, 76)
    p.plate(stroke(3, (21, -13), (21, 12)).paired(), STEEL, 1.5, dome=True)
    p.plate(stroke(8, (8, 10), (8, 25)).paired(), IRON, 4, dome=True)
    p.lamp(ellipse(8, 29, 2.6, 1.6).paired(), glow, 1.5)
    p.plate(wing, WHITE, 3, fade_to=PALE)
    p.paint(stripe, trim)
    p.plate(pair((8, -9), (13, -4), (14, 16), (10, 22), (5, 16)), trim, 3.5, gloss=0.5)
    p.plate(symmetric((0, -35), (3.5, -28), (7.5, -8), (8, 10), (4.5, 23), (0, 26)), WHITE, 6, dome=True, fade_to=PALE)
    p.paint(symmetric((0, -36), (6, -36), (6, -23), (0, -27)), trim)
    p.paint(stroke(0.7, (-8, 11), (0, 8), (8, 11)), IRON)
    p.plate(symmetric((0, 11), (1.6, 16), (1.2, 28), (0, 30)), trim, 1.5)
    p.plate(ellipse(0, -7, 4, 10.5), glow, 4, dome=True, gloss=1.2, fade_to=0x0A1440, shadow=1)
    p.lamp(circle(21, -14, 1.1).paired(), glow, 1.2)
    return p


def player_one():
    return player(0x1F8BFF, 0x5CE8FF, pair((5, -14), (16, -2), (30, 9), (34, 4), (35, 24), (28, 19), (5, 19)),
                  pair((22, -4), (27, -4), (27, 24), (22, 24)) | pair((31, 0), (37, 0), (37, 26), (31, 26)))


def player_two():
    return player(0x27C65A, 0xB4FF6A, pair((5, -6), (20, 1), (28, -4), (32, -19), (35, -1), (30, 15), (17, 21), (5, 18)),
                  pair((24, -20), (38, -20), (38, 6), (24, -1)) | stroke(2.5, (14, 14), (34, 8)).paired())


def player_three():
    return player(0xF0A010, 0xFFE070, pair((5, -16), (13, -10), (35, 17), (35, 23), (20, 16), (5, 20)),
                  stroke(4, (17, -4), (35, 20)).paired())


def player_four():
    return player(0x8A4CF0, 0xD8B0FF, pair((5, -4), (26, -1), (29, -12), (35, -4), (35, 19), (29, 26), (26, 13), (5, 17)),
                  pair((28, -14), (38, -14), (38, 28), (28, 28)))


def life_one():
    return player_one().halved()


def life_two():
    return player_two().halved()


def life_three():
    return player_three().halved()


def life_four():
    return player_four().halved()


def dart():
    p = Picture(56, 56)
    p.lamp(ellipse(0, -17, 3.2, 4), 0xFF7A30, 1.6)
    p.plate(pair((3, -10), (13, -13), (23, -23), (22, -4), (10, 11), (3, 14)), 0xF0403C, 4, fade_to=0xC01C48, gloss=0.5)
    p.paint(stroke(2.2, (19, -15), (18, -5), (9, 6)).paired(), 0xFFD0B0)
    p.plate(symmetric((0, -16), (5, -16), (8, -4), (4, 14), (0, 25)), STEEL, 6, fade_to=IRON)
    p.lamp(symmetric((0, 0), (3.2, -3), (2, 6), (0, 10)), 0xFFB030, 1.5)
    return p


def wasp(beat):
    """`beat` is from -1, with the wings swept back, to 1."""
    p = Picture(72, 64)
    p.plate(polygon((4, -8), (17, -24), (28, -26), (22, -12), (6, 0)).turned(-0.016 * beat + 0.008).paired(), IRON, 3)
    sweep = 0.045 * beat - 0.02
    blade = ellipse(0, 6, 32, 22) - ellipse(0, 19, 25, 22)
    p.plate(blade.turned(sweep).paired(), 0xFFC526, 4, fade_to=0xF07010, gloss=0.5)
    for x in (13, 22):
        p.paint(stroke(3, (x + 2, -18), (x - 3, 6)).turned(sweep).paired(), SOOT)
    p.plate(stroke(2.4, (4, 12), (6, 20), (3, 26)).paired(), STEEL, 1.2, dome=True)
    p.plate(ellipse(0, -11, 8, 16), 0xFFC526, 8, dome=True, gloss=0.6)
    for y in (-21, -14, -7):
        p.paint(stroke(3, (-9, y - 2), (0, y), (9, y - 2)), SOOT)
    p.plate(ellipse(0, 7, 9, 9.5), IRON, 8, dome=True, gloss=0.6)
    p.lamp(stroke(3, (5.5, 6), (3, 10)).paired(), 0xFF3860, 1.4)
    return p


def gunship():
    p = Picture(88, 80)
    p.lamp(ellipse(10, -29, 3.5, 3).paired(), 0xE070FF, 1.8)
    p.plate(stroke(9, (10, -23), (10, -10)).paired(), IRON, 4, dome=True)
    p.plate(stroke(4, (27, 8), (27, 30)).paired(), STEEL, 2, dome=True)
    p.plate(pair((6, -17), (28, -11), (28, 6), (6, 11)), IRON, 2.5)
    for x in (16, 19):
        p.paint(stroke(1, (x, -9), (x, 4)).paired(), SOOT)
    p.plate(pair((24, -21), (33, -31), (39, -12), (37, 10), (31, 22), (22, 17), (21, -8)), 0xB060FF, 5,
            fade_to=0x6A2CD0, gloss=0.5)
    p.paint(stroke(2.4, (21, 7), (30, 11), (40, 3)).paired(), 0xF0DCFF)
    p.plate(symmetric((0, -22), (8, -22), (14, -9), (12, 10), (5, 26), (0, 28)), STEEL, 6, fade_to=IRON)
    p.plate(symmetric((0, -18), (5, -18), (8, -9), (0, -1)), 0xA050F5, 3)
    p.lamp(symmetric((0, 8), (7, 3), (5, 11), (0, 15)), 0xFF48B8, 1.8, 2.5)
    p.lamp(circle(27, 31, 1.5).paired(), 0xFF48B8, 1.5)
    return p


def spinner():
    p = Picture(84, 84)
    for blade in around(6, polygon((-7, -19), (-5, -31), (12, -39), (7, -29), (9, -18))):
        p.plate(blade, 0x22D8BC, 4, gloss=0.5)
    p.plate(circle(0, 0, 24), STEEL, 6, dome=True, fade_to=IRON)
    for seam in around(6, stroke(1, (0, -12), (0, -25)), 1 / 12):
        p.paint(seam, SOOT)
    for port in around(6, circle(0, -18.5, 1.8)):
        p.lamp(port, 0x50FFD8, 1.2)
    p.plate(regular(6, 14), SOOT, 3)
    p.lamp(circle(0, 0, 6.5), 0xFF48B8, 2.5, 6)
    return p


def mine():
    p = Picture(52, 52)
    for spike in around(8, polygon((-4, -11), (0, -24), (4, -11))):
        p.plate(spike, 0xD0D4E8, 3)
    p.plate(circle(0, 0, 15), IRON, 14, dome=True, gloss=0.7)
    p.paint(circle(0, 0, 11).outline(2.6), 0xFF5A2A)
    p.plate(circle(0, 0, 7), SOOT, 1.5)
    p.lamp(circle(0, 0, 4.2), 0xFF3020, 2.5, 4.5)
    return p


def cruiser():
    p = Picture(132, 120)
    for x, y in ((12, -47), (38, -38)):
        p.lamp(ellipse(x, y - 3, 4.5, 3.5).paired(), 0xFF9030, 2)
        p.plate(stroke(12, (x, y + 4), (x, y + 22)).paired(), IRON, 6, dome=True)
    for x, y in ((30, 34), (46, 24)):
        p.plate(stroke(4.5, (x, 0), (x, y)).paired(), STEEL, 2.2, dome=True)
        p.lamp(circle(x, y + 1, 1.6).paired(), 0xFFB040, 1.5)
    p.plate(symmetric((0, -34), (44, -28), (56, -12), (52, 12), (22, 22), (0, 22)), IRON, 4, fade_to=SOOT)
    p.plate(pair((25, -26), (48, -24), (61, -38), (62, -4), (54, 14), (38, 9), (25, 16)), 0xFF8A2C, 5, fade_to=0xD84418)
    p.paint(stroke(4, (50, -30), (51, -6), (44, 14)).paired(), 0xFFE6C8)
    for y in (-16, -11, -6, -1):
        p.paint(stroke(1.8, (32, y), (41, y - 1)).paired(), 0x5A1C14)
    p.plate(symmetric((0, -40), (14, -40), (22, -22), (20, 22), (13, 50), (7, 54), (6, 34), (0, 32)), STEEL, 7,
            fade_to=IRON)
    p.paint(stroke(4, (-22, 18), (0, 26), (22, 18)), 0xFF7A24)
    p.plate(symmetric((0, -30), (8, -30), (13, -16), (10, 8), (0, 15)), SOOT, 4, gloss=0.6)
    p.lamp(stroke(3, (-6, 0), (0, 5), (6, 0)), 0xFFB040, 2)
    p.lamp(stroke(2, (0, -22), (0, -8)), 0xFFB040, 1.5)
    return p


def dreadnought():
    crimson, wine, glow = 0xF03458, 0x8C1448, 0xFF48B8
    p = Picture(340, 232)
    for x, y in ((22, -96), (62, -82), (104, -66)):
        p.lamp(ellipse(x, y - 7, 7, 5).paired(), glow, 3, 4)
        p.plate(stroke(20, (x, y + 4), (x, y + 40)).paired(), IRON, 10, dome=True, gloss=0.6)
        p.paint(stroke(2, (x - 11, y + 6), (x + 11, y + 6)).paired(), SOOT)
    for x, y in ((66, 66), (78, 62), (108, 50)):
        p.plate(stroke(7, (x, 10), (x, y)).paired(), STEEL, 3.5, dome=True)
        p.paint(stroke(2, (x - 4, y - 7), (x + 4, y - 7)).paired(), SOOT)
        p.lamp(circle(x, y + 2, 2.2).paired(), glow, 2)
    p.plate(symmetric((0, -70), (70, -60), (136, -36), (136, 22), (90, 38), (40, 44), (0, 44)), IRON, 6, fade_to=SOOT)
    for y in (16, 22, 28):
        p.paint(stroke(2, (94, y), (124, y - 8)).paired(), 0x14142A)
    p.plate(pair((46, -56), (84, -50), (124, -32), (124, -4), (90, 12), (46, 22)), STEEL, 6, fade_to=IRON, shadow=5)
    for x in (68, 100):
        p.paint(stroke(1, (x, -60), (x, 24)).paired(), SOOT)
    p.plate(pair((50, -50), (82, -44), (118, -27), (118, -19), (80, -33), (50, -37)), crimson, 3)
    p.plate(pair((126, -50), (146, -92), (163, -40), (164, 26), (150, 74), (132, 104), (137, 52), (122, 18)), crimson,
            11, fade_to=wine, gloss=0.5, shadow=6)
    p.paint(stroke(5, (120, 16), (144, 34), (168, 16)).paired(), 0xFFE0E4)
    p.paint(stroke(2, (120, 26), (144, 44), (168, 26)).paired(), 0xFFE0E4)
    p.lamp(stroke(3, (144, -42), (144, 8)).paired(), 0xFFB0D0, 2.5)
    p.plate(stroke(4, (72, 0), (72, 32)).paired(), STEEL, 2, dome=True)
    p.plate(circle(72, -2, 15).paired(), IRON, 11, dome=True, gloss=0.7, shadow=5)
    p.lamp(circle(72, -2, 4).paired(), 0xFFA030, 2.5, 4)
    p.plate(pair((14, 30), (44, 20), (44, 62), (26, 108), (14, 88)), crimson, 9, fade_to=wine, gloss=0.5, shadow=5)
    p.plate(symmetric((0, -86), (22, -86), (36, -72), (52, -34), (48, 20), (26, 56), (9, 66), (0, 80)), 0xA8AECA, 13,
            fade_to=IRON, shadow=7)
    for y in (-52, 30):
        p.paint(stroke(1, (-52, y - 8), (0, y + 8), (52, y - 8)), SOOT)
    p.plate(symmetric((0, -72), (21, -72), (26, -58), (15, -42), (0, -42)), crimson, 6, gloss=0.5)
    for x in (3.5, 10.5):
        p.paint(stroke(2, (x, -64), (x, -50)).paired(), 0x50102C)
    p.plate(regular(8, 33, 1 / 16), SOOT, 6, gloss=0.6, shadow=5)
    p.lamp(circle(0, 0, 23).outline(1.4), glow, 1.5)
    p.lamp(circle(0, 0, 14), glow, 6, 13)
    p.lamp(stroke(3, (-12, 44), (0, 53), (12, 44)), 0xFFA030, 2)
    return p


PICTURES = [player_one, player_two, player_three, player_four, life_one, life_two, life_three, life_four,
            dart, gunship, spinner, mine, cruiser, dreadnought]
