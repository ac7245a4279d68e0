"""Shots, pickups and the logo."""

from math import copysign, cos, sin, tau

from picture import Picture
from shapes import circle, ellipse, polygon, regular, stroke, symmetric


def bolt(color):
    p = Picture(24, 52)
    p.lamp(symmetric((0, -17), (2.8, -11), (2.2, 2), (0, 18)), color, 2.2, 1.8)
    return p


def bolt_one():
    return bolt(0x30C8FF)


def bolt_two():
    return bolt(0x78F040)


def bolt_three():
    return bolt(0xFFC030)


def bolt_four():
    return bolt(0xB080FF)


def orb():
    p = Picture(40, 40)
    p.lamp(circle(0, 0, 7.5), 0xFF2C9C, 3, 4.5)
    return p


def needle():
    p = Picture(32, 48)
    p.lamp(ellipse(0, 0, 4.6, 10), 0xFF7418, 2.2, 3.2)
    return p


def pickup(color, symbol, turns):
    """A token that has spun so far about its upright axis."""
    width, depth = max(abs(cos(turns * tau)), 0.24), 2.6 * sin(turns * tau) * copysign(1, cos(turns * tau))

    def seen(shape, side=1):
        return shape.squeezed(width).moved(side * depth, 0)

    rim = regular(6, 15.5).grown(2)
    p = Picture(56, 56)
    p.lamp(stroke(30 * width, (0, -17.5 + 15.5 * width), (0, 17.5 - 15.5 * width)), color, 2.7)
    p.plate(seen(rim, -1) | seen(rim, 0), color, 2, gloss=0.2, fade_to=0x403040, shadow=1)
    p.plate(seen(rim), color, 2, dome=True, gloss=0.9, shadow=1)
    p.plate(seen(regular(6, 13).grown(1.5)), 0x1C2448, 1, fade_to=0x080C20, shadow=1)
    p.lamp(seen(symbol), color, 1.2, 1)
    return p


# Weapon, repair, shield and nova.
PICKUPS = [(0xFFC838, stroke(3, (-6, -1), (0, -7), (6, -1)) | stroke(3, (-6, 6), (0, 0), (6, 6))),
           (0x48F088, stroke(4.2, (-6, 0), (6, 0)) | stroke(4.2, (0, -6), (0, 6))),
           (0x48C8FF, symmetric((0, -8), (6.5, -5.5), (5.5, 3), (0, 8.5)).outline(2.6)),
           (0xD890FF, symmetric((0, -11), (2.4, -2.4), (10, 0), (2.4, 2.4), (0, 11)))]


# Each letter's outline and the hole in it, in a box 60 wide and 72 tall.
LETTERS = {
    "S": [[(12, 0), (60, 0), (60, 16), (18, 16), (18, 28), (48, 28), (60, 40), (60, 60), (48, 72), (0, 72), (0, 56),
           (42, 56), (42, 44), (12, 44), (0, 32), (0, 12)]],
    "T": [[(0, 0), (60, 0), (60, 16), (39, 16), (39, 72), (21, 72), (21, 16), (0, 16)]],
    "A": [[(16, 0), (44, 0), (60, 16), (60, 72), (42, 72), (42, 52), (18, 52), (18, 72), (0, 72), (0, 16)],
          [(23, 16), (37, 16), (42, 21), (42, 37), (18, 37), (18, 21)]],
    "R": [[(0, 0), (48, 0), (60, 12), (60, 36), (50, 45), (62, 72), (42, 72), (32, 48), (18, 48), (18, 72), (0, 72)],
          [(18, 16), (42, 16), (42, 33), (18, 33)]],
    "L": [[(0, 0), (18, 0), (18, 56), (54, 56), (54, 72), (0, 72)]],
    "O": [[(13, 0), (47, 0), (60, 13), (60, 59), (47, 72), (13, 72), (0, 59), (0, 13)],
          [(18, 16), (42, 16), (42, 56), (18, 56)]],
    "M": [[(0, 0), (18, 0), (36, 28), (54, 0), (72, 0), (72, 72), (54, 72), (54, 31), (36, 57), (18, 31), (18, 72),
           (0, 72)]],
}


def logo():
    letters, left = [], -282
    for letter in "STARLOOM":
        outline, *holes = [polygon(*[(left + x - (y - 36) * 0.22, y - 44) for x, y in path]) for path in LETTERS[letter]]
        letters.append(outline - holes[0] if holes else outline)
        left += max(x for x, _ in LETTERS[letter][0]) + 10

    p = Picture(680, 150)
    for index, letter in enumerate(letters):
        p.lamp(letter.grown(1), 0x2870FF if index < 4 else 0xE02890, 6)
    for index, letter in enumerate(letters):
        top, bottom = (0xFFFFFF, 0x48C0FF) if index < 4 else (0xFFF0A0, 0xFF4890)
        p.plate(letter, top, 3.5, gloss=0.6, fade_to=bottom, shadow=2)
    p.lamp(polygon((-310, 48), (0, 46), (300, 48), (0, 50)), 0x60C8FF, 3)
    p.lamp(symmetric((0, 34), (2.5, 45.5), (20, 48), (2.5, 50.5), (0, 62)), 0xA0E0FF, 3)
    return p


PICTURES = [bolt_one, bolt_two, bolt_three, bolt_four, orb, needle, logo]
