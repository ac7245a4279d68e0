"""The title, in black letter written with a broad nib. Its O is a bell."""

from math import hypot

from boss import bell
from canvas import Canvas, pick
from palette import INK, INKS, ramp

WIDTH, HEIGHT, BASELINE, NIB = 300, 72, 53, (3.4, -2.4)

# Each letter's width, and its strokes as lines through points, which are across and up from the baseline.
STEM = [(-2, 41), (1, 43), (1, 4), (5, 0), (7, 2)]
LETTERS = {
    "B": (38, [(-5, 39), (0, 44), (5, 41), (5, 9), (2, 4)],
          [(-4, 0), (1, 4), (17, 0), (28, 7), (28, 18), (22, 24), (8, 22)],
          [(6, 37), (18, 45), (25, 39), (25, 32), (15, 25)]),
    "e": (23, [(1, 12), (13, 20), (8, 27), (0, 22), (0, 5), (6, 0), (14, 6)]),
    "l": (16, STEM),
    "b": (26, [(-3, 41), (0, 43), (0, 4), (7, 0), (15, 5), (15, 22), (10, 27), (1, 21)]),
    "a": (27, [(0, 21), (8, 27), (14, 23), (14, 4), (18, 0), (21, 4)], [(13, 18), (0, 11), (0, 4), (5, 0), (13, 6)]),
    "r": (25, [(-2, 23), (1, 27), (3, 23), (3, 4), (6, 0), (10, 4)], [(4, 20), (11, 27), (14, 24)]),
    "w": (34, [(-3, 23), (0, 27), (2, 23), (2, 4), (7, 0), (14, 5)],
          [(11, 24), (14, 27), (14, 4), (20, 0), (27, 6), (27, 23), (24, 27)]),
}


def write(face, strokes, left):
    for points in strokes:
        for (x0, y0), (x1, y1) in zip(points, points[1:]):
            steps = round(2 * hypot(x1 - x0, y1 - y0))
            for step in range(steps + 1):
                x, y = left + x0 + (x1 - x0) * step / steps, BASELINE - y0 - (y1 - y0) * step / steps
                for share in range(-4, 5):
                    face.disc(x + NIB[0] * share / 5, y + NIB[1] * share / 5, 1.3, INK)


def logo():
    face, word, left = Canvas(WIDTH, HEIGHT), Canvas(WIDTH, HEIGHT), 22
    for name in "Bellbarrow":
        if name == "o":
            middle, left = left + 10, left + 35
            continue
        width, *strokes = LETTERS[name]
        write(face, strokes, left)
        left += width

    def gilt(x, y):
        if face[x, y - 1] is None or face[x - 1, y] is None:
            return INKS["Y"]
        if face[x, y + 1] is None or face[x + 1, y] is None:
            return INKS["U"]
        return pick(ramp("Yyyuu"), (y - 8 + (x + y) % 2) / 10)

    for down in (3, 2, 1):
        word.put(face.recolored(lambda _: INKS["e" if down == 3 else "A"]), 0, down)
    word.pixels |= {at: gilt(*at) for at in face.pixels}
    o = Canvas(WIDTH, HEIGHT).disc(middle, 57, 3, INKS["s"])
    o.box(middle - 16, 18, 32, 42, lambda x, y: bell((x + 0.5 - middle) / 0.6, (y - 26) / 0.6, ramp("etTW"), 1, 0,
                                                     False))
    return word.put(o.outline()).outline().outline()
