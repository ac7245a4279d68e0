"""Shots, blows, smoke, light and shade."""

from math import atan2, cos, hypot, pi, sin, tau

from canvas import Canvas, drawn, faded, pick
from palette import INK, INKS, ramp
from sheet import CENTRE, FEET, Sheet


def around(size, paint):
    """A square, painted by a function of the distance and the angle from its centre."""
    middle = (size - 1) / 2
    return Canvas(size, size).fill(lambda x, y: paint(hypot(x - middle, y - middle), atan2(y - middle, x - middle)))


def shots():
    def bolt(phase):
        def paint(distance, angle):
            reach = 4.2 + 3.4 * max(0, -cos(angle)) ** 3 * (0.75 + 0.25 * sin(9 * angle + phase * tau))
            return pick(ramp("WWVvx"), 5 * distance / reach + 0.3 * sin(phase * tau)) if distance < reach else None

        return around(16, paint).outline(INKS["X"])

    arrow = lambda rows: [Canvas(16, 16).centre(drawn(rows).outlined())]
    return (Sheet(CENTRE).clip("arrow", arrow("ww.......S.. .wwNNNNNNSWW ww.......S.."))
            .clip("bone_arrow", arrow("vv.......p.. .vvwwwwwwpPW vv.......p.."))
            .clip("bolt", [bolt(step / 4) for step in range(4)], 0.07))


def slash():
    def crescent(tones, reach, tail, head, width):
        def paint(distance, angle):
            along = (angle - tail) / (head - tail)
            thick = width * sin(pi * along**1.8) if 0 < along < 1 else 0
            return pick(ramp(tones), (reach - distance) / max(thick, 3) * 4) if 0 <= reach - distance < thick else None

        return around(48, paint)

    sheet = Sheet(CENTRE)
    for name, tones, reach, width in (("slash", "WWLl", 22, 9), ("great", "WYyo", 24, 12), ("foe", "WPpq", 22, 8)):
        sheet.clip(name, [crescent(tones, reach, tail, head, width * share) for tail, head, share in
                          ((-1.5, 0.2, 0.7), (-1.5, 1.3, 1), (-0.7, 1.45, 0.55), (0.3, 1.5, 0.22))], 0.045, once=True)
    return sheet


def star(points, inner, outer, hollow, tones):
    def paint(distance, angle):
        reach = inner + (outer - inner) * abs(cos(angle * points / 2)) ** 7
        return pick(ramp(tones), len(tones) * distance / reach) if hollow <= distance < reach else None

    return around(32, paint)


def smoke(count, spread, radius, rise, tones, squash=1):
    picture = Canvas(32, 32)
    for puff in range(count):
        angle = tau * puff / count + 0.5
        x, y, size = 16 + spread * cos(angle), 16 + spread * sin(angle) * squash - rise, radius * (1 - puff % 2 * 0.3)
        picture.disc(x, y, size, lambda px, py: pick(ramp(tones),
                                                     hypot(px - x + size / 2, py - y + size / 2) / size * 1.7))
    return picture


def effects():
    sheet = Sheet(CENTRE)
    sheet.clip("hit", [star(4, 3, 10, 0, "WWY"), star(8, 4, 12, 3, "WWYy"), star(8, 2, 13, 9, "Yyo")], 0.05, once=True)
    sheet.clip("puff", [smoke(7, *stage, "Ssz")
                        for stage in ((3, 5, 0), (7, 5, 0), (9, 4, 1), (10, 2.6, 2), (11, 1.4, 3))],
               0.07, once=True)
    sheet.clip("dust", [smoke(3, *stage, "ssz", 0.3) for stage in ((2, 2, 0), (3, 2.6, 1), (5, 1.8, 2), (6, 1, 3))],
               0.07, once=True)
    glints = ("W", ".Y. YWY .Y.", "...y... ...Y... ..YWY.. yYWWWYy ..YWY.. ...Y... ...y...",
              "..y.. ..... y.W.y ..... ..y..")
    sheet.clip("sparkle", [Canvas(32, 32).centre(drawn(glint)) for glint in glints], 0.07, once=True)
    sheet.clip("burst", [star(8, 6, 11, 0, "WWY"), smoke(7, 5, 7, 0, "WYy"), smoke(7, 9, 6, 0, "Yor"),
                         smoke(7, 11, 4, 1, "orQ"), smoke(7, 12, 2, 2, "zZZ")], 0.06, once=True)
    return sheet


def marks():
    def popping(rows):
        return [Canvas(16, 16).stand(drawn(rows).outlined(), lift=lift) for lift in (0, 4, 2, 1)]

    snore = drawn("LLLL ..L. .L.. LLLL").outlined()
    return (Sheet(FEET).clip("alert", popping("PPp Ppp Ppp Ppq .p. .q. ... Pp. pq."), 0.05, once=True)
            .clip("query", popping(".YYyy. Yy..yu ....yu ...yu. ..yu.. ...... ..Yy.. ..yu.."), 0.05, once=True)
            .clip("sleep", [Canvas(16, 16).stand(snore, 6 + step, 2 * step) for step in range(4)], 0.3))


def shockwave():
    def ring(radius, width):
        def paint(distance, angle):
            behind = (radius - distance) / (width * (1 + 0.25 * sin(angle * 23)))
            return pick(tones, 4 * behind) if 0 <= behind < 1 else None

        return around(128, paint)

    tones = (INKS["W"], INKS["y"], faded(INKS["o"], 0.8), faded(INKS["r"], 0.4))
    return Sheet(CENTRE).clip("wave", [ring(8 + 54 * step / 11, min(8, 14 - step)) for step in range(12)], 0.04,
                              once=True)


def shadow(width, height):
    return Canvas(width, height).fill(
        lambda x, y: faded(INK, 0.45) if hypot((2 * x + 1) / width - 1, (2 * y + 1) / height - 1) < 1 else None)


def images():
    glow = around(128, lambda distance, angle: faded(INKS["W"], max(0, 1 - (distance / 64) ** 2) ** 2.5))
    vignette = Canvas(480, 270).fill(
        lambda x, y: faded(INK, round(min(0.7, max(0, hypot(x / 240 - 1, y / 135 - 1) - 0.6) ** 2) * 64) / 64))
    return {"shadow": shadow(14, 6), "shadow_large": shadow(56, 16), "glow": glow, "vignette": vignette,
            "mote": drawn(".W. WWW .W."), "chip": drawn("WW WS")}
