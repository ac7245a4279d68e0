"""What Wick collects, lights and stands on, and the icons and particles."""

from math import cos, sin, tau

from blocks import PLANK
from canvas import Canvas, drawn, faded, pick
from decor import FLAMES
from flame import fire
from palette import INK, INKS, ramp
from sheet import CENTRE, FEET, Sheet

COINS = (
    "...YYYY... .YYyyyyyu. .Yyyuuyyu. YyyuYYyyyu YyyuYyyyyu YyyuYyyyyu YyyuYyyyyu .yyyyyyyu. .uyyyyyuu. ...uuuu...",
    "..YYYu.. .Yyyyyu. .Yyuyyu. YyuYyyyu YyuYyyyu YyuYyyyu YyuYyyyu .yyyyyu. .uyyyuu. ..uuuu..",
    ".Yu. YyuU YyuU wyuU wyuU YyuU YyuU YyuU yuuU .uU.",
    "Yy wY wY wY Yy Yy Yy yu yu uu",
)
GEM = "..TTWTTt.. .TWWTTtTt. TWTTTTttTt tttttteeee .tTTTttee. .tTTTttee. ..tTTtee.. ...tTte... ....te...."
HEART = ".ppp..ppp. pPwPpppppq pPPppppppq pppppppppq .pppppppq. ..pppppq.. ...ppqq... ....qq...."
SMALL_HEART = ".pp..pp. pwPppppq pPpppppq .pppppq. ..ppqq.. ...qq..."
CLOCK = "...yyyy... .yywwwwyu. .ywwKwwwu. ywwwKwwwcu ywwwKwwwcu ywwwKKKwcu ywwwwwwwcu .ywwwwwcu. .uuccccuu. ...uuuu..."

LANTERN = """
    .....ss.....
    ....s..z....
    ....Sssz....
    ..SSssszzz..
    SSssssszzzzZ
    .z11111111Z.
    .z12111111Z.
    .z21111111Z.
    .z11111111Z.
    .z11111111Z.
    .z11111111Z.
    .z11111111Z.
    .z111KK111Z.
    .SsssszzzzZ.
    ...szzzZZ..."""
LANTERN_POST = ("....Bbbn.... " * 3 + "...TTttte... ...tttteete. ....Bbbn.te. ....Bbbn.e.. "
                + "....Bbbn.... ....Bbnn.... ....Bbbn.... " * 2 + "...SSsssz... ...Sssszz... ..SSSssszz.. ..sssszzzZ..")

BOWL = """
    YYYYYYYYYYYYYYYYYYyyyyyyyyuu
    yyyyyyyyyyyyyyyyyyyuuuuuuuUU
    .UUUUUUUUUUUUUUUUUUUUUUUUUU.
    ..yYyyUyyyyUyyyyUyuuuUuuUU..
    ...yYyyUyyUyUyyUyUuuUuuUU...
    ....uyyyUUyyyUUyuuUUuuUU....
    ......uuyyyyyyuuuuuUUU......
    .........UUUUUUUUUU........."""
KINDLING = "....Nb....bN.... ..NbbnnNbnnbbN.. NbbnnNbbbbnnnbbN"
BANNER = """yyyyyyyy Ttttttte TtttYtte TttYYtte TttYwYte TtYwwYte TtYwwYte TttYYtte
            Ttttttte Ttttttte ttte.tte tte...te te.....e"""

SPRING_TOP = ".PPPPPPPPPPpp. pPpwwppppwwppq qqqqqqqqqqqqqq"
SPRING_BASE = ".SSSSSSSssszz. ssssssszzzzzZZ"


def centred(text):
    return Canvas(16, 16).centre(drawn(text).outlined())


def coin():
    turn = [centred(text) for text in COINS]
    return Sheet(CENTRE).clip("spin", turn + [turn[2].mirrored(), turn[1].mirrored()],
                              [0.2, 0.09, 0.07, 0.06, 0.07, 0.09])


def gem():
    def glinting(at):
        picture = drawn(GEM)
        picture.fill(lambda x, y: INKS["W"] if picture[x, y] and 0 <= x + y - at < 2 else None)
        return Canvas(16, 16).centre(picture.outlined())

    return Sheet(CENTRE).clip("shine", [glinting(at) for at in (-9, 3, 6, 9, 12)], [0.8] + [0.07] * 4)


def heart():
    return Sheet(CENTRE).clip("beat", [centred(HEART), centred(SMALL_HEART)], [0.5, 0.15])


def halo(canvas, x, y, radius):
    for share, opacity in ((1, 0.14), (0.75, 0.28)):
        canvas.disc(x, y, radius * share, faded(INKS["y"], opacity))
    return canvas


def checkpoint():
    def lantern(flame=None, glow=0):
        glass = ramp("Zs" if flame is None else "uY")
        picture = drawn(f"{LANTERN} {LANTERN_POST}", INKS | dict(zip("12", glass)))
        if flame is not None:
            picture.put(drawn(FLAMES[flame].replace("Y", "w").replace("y", "Y").replace("o", "y")), 3, 6)
        return halo(Canvas(24, 40), 12, 16, glow).stand(picture.outlined(), lift=-1)

    burst = [lantern(0, 8).recolored(lambda color: color & 0xFF000000 | INKS["w"]), lantern(1, 12), lantern(2, 10)]
    return (Sheet(FEET).clip("off", [lantern()]).clip("light", burst, 0.08, once=True)
            .clip("on", [lantern(frame, (12, 11.5, 11, 11.5)[frame]) for frame in range(4)], 0.12))


def goal():
    def course(x, y, half):
        across = (x - 24 + half) / (2 * half)
        joint = y % 5 == 4 or (x + y // 5 * 4) % 8 == 0
        return pick(ramp("ZzsS"), 3.6 - 2.2 * across - joint)

    tower = Canvas(48, 64)
    for top, height, half in ((38, 17, 8), (35, 4, 10), (55, 4, 12), (59, 5, 17)):
        tower.box(24 - half, top, 2 * half, height, lambda x, y: INKS["S"] if y == top else course(x, y, half))
    tower.put(drawn(BANNER), 20, 39).put(drawn(BOWL), 10, 27).put(drawn(KINDLING), 16, 24).outline()
    lit = [halo(Canvas(48, 64), 24, 20, 19 + frame % 3 / 2).put(fire(frame / 6), 12, 0).put(tower)
           for frame in range(6)]
    return Sheet(FEET).clip("off", [tower]).clip("on", lit, 0.09)


def spring():
    def stretched(coils, gap=""):
        coil = f" ...SSSSSssz... {gap} ....zzzZZZ.... "
        return Canvas(16, 16).stand(drawn(SPRING_TOP + coil * coils + " " + SPRING_BASE).outlined(), lift=-1)

    rest = stretched(2)
    bounce = [stretched(1), stretched(3, ".........sz..."), stretched(4), stretched(1), stretched(3), rest]
    return Sheet(FEET).clip("rest", [rest]).clip("bounce", bounce, 0.05, once=True)


def puffs(age, places, size):
    """Balls of smoke that fly out to `places` and shrink, as `age` goes from 0 to 1."""
    frame, out, radius = Canvas(16, 16), 0.35 + 0.65 * age**0.6, size * (1 - 0.78 * age)
    for tone, shift in (("S", 0), ("W", -0.7)):
        for x, y in places:
            frame.disc(8 + x * out + shift / 2, 8 + y * out + shift, radius + shift / 2, INKS[tone])
    return frame


def effects():
    ages = [frame / 4 for frame in range(5)]
    stars = [drawn(text) for text in (
        ".Y. YWY .Y.", "...Y... ...W... ..YWY.. YWWWWWY ..YWY.. ...W... ...Y...",
        """.....Y..... .....W..... ..y..W..y.. ........... ........... YWW..W..WWY
           ........... ........... ..y..W..y.. .....W..... .....Y.....""",
        "......y...... . ..y.......y.. . . . y...........y . . . ..y.......y.. . ......y......")]

    def splash(age):
        frame = Canvas(16, 16)
        for across, up in ((-7, 14), (-3, 24), (2, 27), (6, 18)):
            frame.disc(8 + across * (0.2 + 0.8 * age), 10 - up * (age + 0.1) * (1.1 - age), 1.8 - age,
                       INKS["W" if across % 2 else "L"])
        return frame

    ring = [(6.5 * cos(turn / 6 * tau + 0.3), 6.5 * sin(turn / 6 * tau + 0.3)) for turn in range(6)]
    return (Sheet(CENTRE).clip("dust", [puffs(age, ((-5, 0), (0, -3), (5, -1)), 2.8) for age in ages], 0.06, once=True)
            .clip("sparkle", [Canvas(16, 16).centre(star) for star in stars], 0.07, once=True)
            .clip("poof", [puffs(age, ring, 3.8) for age in ages], 0.06, once=True)
            .clip("splash", [splash(age) for age in ages], 0.07, once=True))


def crate():
    def paint(x, y):
        rim = min(x, y, 21 - x, 21 - y)
        if rim < 3:
            return INKS["N" if rim == 0 and x + y < 21 else "b" if rim == 0 else "B"]
        if rim == 3:
            return INKS["n"]
        return INKS[{-2: "n", -1: "N", 0: "B", 1: "B", 2: "b", 3: "n"}.get(x + y - 21, "n" if x % 4 == 0 else "b")]

    picture, corner = Canvas(22, 22).fill(paint), drawn("SSSs SZsz Sssz szzz")
    for x, y in ((0, 0), (18, 0), (0, 18), (18, 18)):
        picture.put(corner, x, y)
    return picture.outlined()


def platform():
    picture = Canvas(48, 8)
    plank = drawn(PLANK)
    picture.box(1, 0, 46, 6, lambda x, y: plank[x % 16, y])
    picture.box(4, 5, 40, 3, INK).box(5, 5, 38, 2, lambda x,
                                      y: INKS["y" if (x, y) == (x // 6 * 6 + 2, 5) else "te"[y - 5]])
    cap = drawn(".KKKKK KYYYyK KyUyuK KyyyuK KuuuUK .KKKKK")
    return picture.put(cap).put(cap.mirrored(), 42)


def sign():
    board = drawn("""
        .NNNNNNNNNNNNNNNNNN.  NsBBBBBBBBBBBBBBBBsb  NBBnnnBnnBnnnnBnnBBb  NBBBBBBBBBBBBBBBBBBb  .bbbbbbbbbbbbbbbbbbb
        NBBnnBnnnnBnnBnnnBBb  NBBBBBBBBBBBBBBBBBBb  NBBnnnnBnnnBnBBBBBB.  NsBBBBBBBBBBBBBBBBsb  .bbbbbbbbbbbbbbbbbb.
        ........nnnn........""" + " ........Bbbn........" * 9)
    return Canvas(24, 24).stand(board.outlined(), lift=-1)


def images():
    def icon(text, empty=False):
        picture = drawn(text)
        return Canvas(12, 12).centre((picture.recolored(lambda color: INKS["z"]) if empty else picture).outlined())

    return {
        "crate": crate(), "platform": platform(), "sign": sign(),
        "icon_heart": icon(HEART), "icon_heart_empty": icon(HEART, True), "icon_coin": icon(COINS[0]),
        "icon_gem": icon(GEM), "icon_gem_empty": icon(GEM, True), "icon_clock": icon(CLOCK),
        "mote": drawn(".W. WWW .W."), "leaf": drawn("...GG .GGHg GGHgg GHgg. h...."),
        "flake": drawn("..W.. .SWS. WWWWW .SWS. ..W.."),
    }
