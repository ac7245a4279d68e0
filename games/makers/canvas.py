"""A grid of whole pixels. A colour is 0xRRGGBB, with its transparency in a fourth, highest byte; None is no pixel.

The game that uses this has a palette.py, with INK for outlines and INKS for the letters that pictures are drawn in.
"""

from math import ceil, floor

from palette import INK, INKS
from png import write_png

SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))


def mix(a, b, t):
    return sum(round((a >> shift & 255) * (1 - t) + (b >> shift & 255) * t) << shift for shift in (0, 8, 16))


def faded(color, opacity):
    return color | round(255 * (1 - opacity)) << 24


def pick(ramp, level):
    return ramp[max(0, min(len(ramp) - 1, floor(level)))]


def drawn(text, inks=INKS):
    """A picture from rows of letters, with white space between the rows. A dot is no pixel."""
    rows = text.split()
    canvas = Canvas(max(map(len, rows)), len(rows))
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter != ".":
                canvas[x, y] = inks[letter]
    return canvas


def grid(cells, columns):
    """Lays equal pictures out in rows."""
    width, height = cells[0].width, cells[0].height
    sheet = Canvas(width * columns, height * ceil(len(cells) / columns))
    for index, cell in enumerate(cells):
        sheet.put(cell, index % columns * width, index // columns * height)
    return sheet


class Canvas:
    """What is painted off an edge is lost, unless the canvas `wraps` from its right to its left."""

    def __init__(self, width, height, wraps=False):
        self.width, self.height, self.wraps = width, height, wraps
        self.pixels = {}

    def __getitem__(self, at):
        return self.pixels.get((at[0] % self.width, at[1]) if self.wraps else at)

    def __setitem__(self, at, color):
        x, y = at[0] % self.width if self.wraps else at[0], at[1]
        if color is None:
            self.pixels.pop((x, y), None)
        elif 0 <= x < self.width and 0 <= y < self.height:
            self.pixels[x, y] = color

    def put(self, picture, left=0, top=0):
        for (x, y), color in picture.pixels.items():
            self[left + x, top + y] = color
        return self

    def stand(self, picture, middle=None, lift=0):
        """Puts a picture on the bottom edge, centred on `middle` or on the canvas."""
        middle = self.width // 2 if middle is None else middle
        return self.put(picture, middle - picture.width // 2, self.height - picture.height - lift)

    def centre(self, picture):
        return self.stand(picture, lift=(self.height - picture.height) // 2)

    def box(self, left, top, width, height, paint):
        """Here and below, `paint` is a colour, or a function of x and y that gives one or None."""
        for y in range(top, top + height):
            for x in range(left, left + width):
                color = paint(x, y) if callable(paint) else paint
                if color is not None:
                    self[x, y] = color
        return self

    def fill(self, paint):
        return self.box(0, 0, self.width, self.height, paint)

    def polygon(self, points, paint):
        for y in range(floor(min(y for _, y in points)), ceil(max(y for _, y in points))):
            crossings = sorted(round(x0 + (y + 0.5 - y0) * (x1 - x0) / (y1 - y0))
                               for (x0, y0), (x1, y1) in zip(points, points[1:] + points[:1])
                               if (y0 <= y + 0.5) != (y1 <= y + 0.5))
            for left, right in zip(crossings[::2], crossings[1::2]):
                self.box(left, y, right - left, 1, paint)
        return self

    def disc(self, x, y, radius, paint):
        for row in range(floor(y - radius), ceil(y + radius)):
            half = max(0, radius**2 - (row + 0.5 - y) ** 2) ** 0.5
            self.box(round(x - half), row, round(x + half) - round(x - half), 1, paint)
        return self

    def line(self, x0, y0, x1, y1, paint):
        steps = max(1, round(max(abs(x1 - x0), abs(y1 - y0))))
        for step in range(steps + 1):
            self.box(floor(x0 + (x1 - x0) * step / steps + 0.5), floor(y0 + (y1 - y0) * step / steps + 0.5), 1, 1,
                     paint)
        return self

    def cut(self, left, top, width, height):
        return Canvas(width, height).put(self, -left, -top)

    def turned(self):
        """A quarter turn clockwise."""
        return Canvas(self.height, self.width).fill(lambda x, y: self[y, self.height - 1 - x])

    def outline(self, color=INK):
        for x, y in list(self.pixels):
            for dx, dy in SIDES:
                if self[x + dx, y + dy] is None:
                    self[x + dx, y + dy] = color
        return self

    def outlined(self, color=INK):
        """A copy that is a pixel larger on each side."""
        return Canvas(self.width + 2, self.height + 2).put(self, 1, 1).outline(color)

    def mirrored(self):
        return Canvas(self.width, self.height).fill(lambda x, y: self[self.width - 1 - x, y])

    def upside_down(self):
        return Canvas(self.width, self.height).fill(lambda x, y: self[x, self.height - 1 - y])

    def recolored(self, change):
        copy = Canvas(self.width, self.height, self.wraps)
        copy.pixels = {at: change(color) for at, color in self.pixels.items()}
        return copy

    def save(self, path):
        packed = {color: (color & 0xFFFFFF).to_bytes(3, "big") + bytes([255 - (color >> 24)])
                  for color in set(self.pixels.values())} | {None: bytes(4)}
        path.parent.mkdir(parents=True, exist_ok=True)
        write_png(path, [b"".join(packed[self.pixels.get((x, y))] for x in range(self.width))
                         for y in range(self.height)])
