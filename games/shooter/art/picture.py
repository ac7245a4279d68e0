"""A picture to paint lit metal and glowing lamps on, and to save as PNG."""

from math import ceil, exp, floor, sqrt

from png import write_png

LIGHT = (-0.45, -0.6, 0.66)
HALFWAY = (-0.25, -0.33, 0.91)  # between the light and the eye
RIM = (0.35, 0.55, 1.0)
INK = (0.02, 0.02, 0.06)


def rgb(code):
    return (code >> 16) / 255, (code >> 8 & 255) / 255, (code & 255) / 255


def clamp(x):
    return 0.0 if x < 0 else 1.0 if x > 1 else x


def smoothstep(low, high, x):
    t = clamp((x - low) / (high - low))
    return t * t * (3 - 2 * t)


def mix(a, b, t):
    return tuple(p + (q - p) * t for p, q in zip(a, b))


def lighting(slope_x, slope_y):
    """How much key light, highlight and rim light a surface with these slopes sends to the eye."""
    z = 1 / sqrt(slope_x * slope_x + slope_y * slope_y + 1)
    x, y = -slope_x * z, -slope_y * z
    key = 0.3 + 0.88 * max(0.0, x * LIGHT[0] + y * LIGHT[1] + z * LIGHT[2])
    highlight = max(0.0, x * HALFWAY[0] + y * HALFWAY[1] + z * HALFWAY[2]) ** 28
    rim = max(0.0, 0.8 * x + 0.6 * y) ** 3 * 0.38
    return key, highlight, rim


def lit(color, light, gloss):
    key, highlight, rim = light
    return tuple(c * key + highlight * gloss + rim * tint for c, tint in zip(color, RIM))


class Picture:
    """Sizes are in the game's units, from the centre. Two pixels a unit keep it sharp on a large display."""

    def __init__(self, width, height, density=2):
        self.density = density
        self.width, self.height = round(width * density), round(height * density)
        self.pixels = [(0.0, 0.0, 0.0, 0.0)] * (self.width * self.height)  # premultiplied
        self._surface = []

    def fill(self, color_at):
        """Covers it with `color_at(x, y)`, which returns a colour and an opacity."""
        for index, x, y in self._within((-1e6, -1e6, 1e6, 1e6), 0):
            self._cover(index, *color_at(x, y))
        return self

    def plate(self, shape, color, bevel=2.0, dome=False, gloss=0.3, fade_to=None, shadow=3.0):
        """Raised metal, which casts a shadow on what is under it."""
        cells = list(self._within(shape.box, shadow + 2))
        distances = {index: shape.distance(x, y) for index, x, y in cells}

        def height(index):
            rise = clamp(-distances.get(index, 0) / bevel)
            return bevel * (sqrt(rise * (2 - rise)) * 0.8 if dome else rise * 0.7)

        top, bottom = shape.box[1], shape.box[3]
        self._surface = []
        for index, x, y in cells:
            distance = distances[index]
            cast = distances.get(index - 2 * self.width - 1, shadow)
            self._darken(index, 0.55 * smoothstep(shadow, -1, cast))
            self._cover(index, INK, 0.8 * clamp(0.5 - (distance - 0.6) * self.density))
            coverage = clamp(0.5 - distance * self.density)
            if coverage == 0:
                continue
            light = lighting((height(index + 1) - height(index - 1)) * self.density / 2,
                             (height(index + self.width) - height(index - self.width)) * self.density / 2)
            base = mix(rgb(color), rgb(color if fade_to is None else fade_to), clamp((y - top) / (bottom - top)))
            self._cover(index, lit(base, light, gloss), coverage)
            self._surface.append((index, x, y, coverage, light, gloss))

    def paint(self, shape, color):
        """A marking on the last plate."""
        left, top, right, bottom = shape.grown(1).box
        for index, x, y, coverage, light, gloss in self._surface:
            if left < x < right and top < y < bottom:
                inside = clamp(0.5 - shape.distance(x, y) * self.density)
                self._cover(index, lit(rgb(color), light, gloss), coverage * inside)

    def lamp(self, shape, color, halo=2.0, core=1.5):
        """A light that is white hot `core` inside its edge."""
        for index, x, y in self._within(shape.box, halo * 4):
            distance = shape.distance(x, y)
            glow = 0.65 * exp(-max(distance, 0) / halo) * smoothstep(halo * 4, halo * 2, distance)
            opacity = max(glow, clamp(0.5 - distance * self.density))
            self._cover(index, mix(rgb(color), (1, 1, 1), smoothstep(0, core, -distance)), opacity)

    def halved(self):
        """The same with half as many pixels each way."""
        half = Picture(self.width // 2, self.height // 2, 1)
        for index in range(len(half.pixels)):
            corner = 2 * (index // half.width * self.width + index % half.width)
            four = [self.pixels[corner + step] for step in (0, 1, self.width, self.width + 1)]
            half.pixels[index] = tuple(sum(channel) / 4 for channel in zip(*four))
        return half

    def save(self, path):
        write_png(path, [b"".join(map(_straight_bytes, self.pixels[start:start + self.width]))
                         for start in range(0, len(self.pixels), self.width)], smooth=True)

    def _within(self, box, margin):
        def span(low, high, size):
            return range(max(0, floor((low - margin) * self.density + size / 2)),
                         min(size, ceil((high + margin) * self.density + size / 2)))

        for row in span(box[1], box[3], self.height):
            y = (row + 0.5 - self.height / 2) / self.density
            for column in span(box[0], box[2], self.width):
                yield row * self.width + column, (column + 0.5 - self.width / 2) / self.density, y

    def _cover(self, index, color, opacity):
        if opacity > 0:
            self.pixels[index] = mix(self.pixels[index], (*map(clamp, color), 1.0), clamp(opacity))

    def _darken(self, index, amount):
        r, g, b, a = self.pixels[index]
        self.pixels[index] = (r * (1 - amount), g * (1 - amount), b * (1 - amount * 0.85), a)


def _straight_bytes(pixel):
    alpha = pixel[3]
    if alpha < 0.002:
        return bytes(4)
    return bytes([round(clamp(channel / alpha) * 255) for channel in pixel[:3]] + [round(alpha * 255)])
