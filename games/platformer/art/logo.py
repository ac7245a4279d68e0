"""The title, in letters drawn with a round pen. Its I's are candles."""

from math import hypot

from canvas import Canvas, pick
from flame import fire
from palette import INK, INKS, ramp

PEN = 3.7

# Each letter's width, and its strokes as lines through points. The top is at 0 and the foot at 24.
LETTERS = {
    "W": (30, [(0, 0), (6, 24), (15, 7), (24, 24), (30, 0)]),
    "I": (0, [(0, 7), (0, 24)]),
    "C": (16, [(16, 2), (12, 0), (7, 0), (2, 4), (0, 9), (0, 15), (2, 20), (7, 24), (12, 24), (16, 22)]),
    "K": (16, [(0, 0), (0, 24)], [(15, 0), (3, 12), (16, 24)]),
    "T": (18, [(0, 0), (18, 0)], [(9, 0), (9, 24)]),
    "A": (20, [(0, 24), (9, 0), (11, 0), (20, 24)], [(4, 18), (16, 18)]),
    "L": (14, [(0, 0), (0, 24), (14, 24)]),
}
GAPS = (12, 12, 12, 10, 5, 12, 13, 0)


def letter(strokes, left, top):
    face, tones = Canvas(240, 64), ramp("YyyOOoo")
    for points in strokes:
        for (x0, y0), (x1, y1) in zip(points, points[1:]):
            steps = round(2 * hypot(x1 - x0, y1 - y0))
            for step in range(steps + 1):
                face.disc(left + x0 + (x1 - x0) * step / steps, top + y0 + (y1 - y0) * step / steps, PEN, INK)

    def paint(x, y):
        if face[x, y - 1] is None or face[x - 1, y - 1] is None:
            return INKS["w"]
        return INKS["r"] if face[x, y + 1] is None else pick(tones, (y - top + 3 + (x + y) % 2) / 4.4)

    lit = Canvas(240, 64)
    lit.pixels = {at: paint(*at) for at in face.pixels}
    return lit


def logo():
    faces, flames, left = Canvas(240, 64), Canvas(240, 64), 25
    for name, gap in zip("WICKTAIL", GAPS):
        width, *strokes = LETTERS[name]
        faces.put(letter(strokes, left, 25))
        if name == "I":
            flames.put(fire(left / 100, ((12, 17, 4.6, 0),)), left - 12, -3).box(left - 1, 24, 2, 4, INK)
        left += width + gap
    word, sides = Canvas(240, 64), faces.recolored(lambda color: INKS["R"])
    for down in (3, 2, 1):
        word.put(sides, 0, down)
    return word.put(faces).put(flames).outline().outline()
