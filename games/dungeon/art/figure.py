"""Poses a figure of a head, a body and legs, and puts things in its hands. All face right."""

from dataclasses import dataclass
from math import cos, radians, sin

from canvas import Canvas, drawn, mix
from palette import INKS

# 1 is the near leg and 2 the far one; 3 and 4 are their feet.
LEGS = {
    "stand": "..11..22.. ..11..22.. ..333.444.",
    "wide": "..11..22.. .11....22. .33....444",
    "reach": "..11..224. 311....44. 33........",
    "land": "...11.22.. ..311.22.. ..33..444.",
    "pass": "...2211... ...4411... .....333..",
    "reach_far": "..22..113. 422....33. 44........",
    "land_far": "...22.11.. ..422.11.. ..44..333.",
    "pass_far": "...1122... ...3322... .....444..",
}

# The legs of each frame of a stride, and how far the figure is off the ground.
STRIDE = (("reach", 1), ("land", 0), ("pass", 0), ("reach_far", 1), ("land_far", 0), ("pass_far", 0))


def flashed(picture, amount=0.75):
    return picture.recolored(lambda color: mix(color, INKS["W"], amount))


def held(degrees, *strokes):
    """A tool on a square whose centre is the hand. A stroke is a letter, and two points along and across the tool."""
    tool, c, s = Canvas(41, 41), cos(radians(degrees)), sin(radians(degrees))
    for letter, *points in strokes:
        (x0, y0), (x1, y1) = ((20 + along * c - across * s, 20 + along * s + across * c) for along, across in points)
        tool.line(x0, y0, x1, y1, INKS[letter])
    return tool.outline()


def sword(degrees):
    return held(degrees, ("s", (2, 0.7), (8, 0.7)), ("S", (2, 0), (9, 0)), ("W", (5, 0), (9, 0)),
                ("b", (-1, 0), (1, 0)), ("y", (1.4, -1.5), (1.4, 2)))


def axe(degrees, edge="S"):
    blade = [("s" if across < 4 else edge, (9 - across * 0.55, across), (10.5 + across * 0.55, across))
             for across in (1, 1.5, 2, 2.5, 3, 3.5, 4, 4.5, 5)]
    return held(degrees, ("B", (-2, 0), (12, 0)), *blade, ("z", (10, -2), (10, 0)))


def bow(pull=0, tip=None):
    """Upright. With a `tip`, which is a letter, it has an arrow on the string."""
    limbs = (((-1, -6), (1, -4)), ((1, -4), (2, -1)), ((2, -1), (2, 1)), ((2, 1), (1, 4)), ((1, 4), (-1, 6)))
    tool = held(0, *(("N", *limb) for limb in limbs))
    tool.line(19, 15, 19 - pull, 20, INKS["C"]).line(19 - pull, 20, 19, 25, INKS["C"])
    if tip:
        tool.line(19 - pull, 20, 27 - pull, 20, INKS["w"]).put(drawn("x. xx x.", {"x": INKS[tip]}), 27 - pull, 19)
    return tool


@dataclass(frozen=True)
class Figure:
    size: tuple
    head: Canvas
    body: Canvas
    legs: str  # the letters for 1 to 4 in LEGS
    from_behind: bool = False

    def pose(self, legs="stand", lean=0, sink=0, lift=0, tools=()):
        """Each of `tools` is a picture, and where its centre is from the feet. `lean` moves the head to the right."""
        picture = Canvas(*self.size)
        middle, ground = picture.width // 2, picture.height - 1
        picture.stand(drawn(LEGS[legs], {digit: INKS[letter] for digit, letter in zip("1234", self.legs)}),
                      lift=1 + lift)
        picture.stand(self.body, middle + int(lean / 2), 3 + lift - sink // 2)
        picture.stand(self.head, middle + lean, 2 + lift - sink + self.body.height).outline()
        hands = Canvas(*self.size)
        for tool, x, y in tools:
            hands.put(tool, middle + x - tool.width // 2, ground + y - lift + sink // 2 - tool.height // 2)
        return hands.put(picture) if self.from_behind else picture.put(hands)

    def idle(self, tools):
        return [self.pose(sink=sink, tools=tools) for sink in (0, 1, 2, 1)]

    def stride(self, lean, tools):
        return [self.pose(legs, lean, sink=legs.startswith("land"), lift=lift, tools=tools) for legs, lift in STRIDE]

    def hurt(self, tools):
        return [flashed(self.pose("wide", -2, tools=tools)), self.pose("wide", -2, 1, tools=tools)]

    def suffix(self):
        return "_up" if self.from_behind else ""
