"""Flat shapes, each a signed distance (negative inside) and the box around it. Y is down."""

from dataclasses import dataclass
from math import cos, hypot, sin, sqrt, tau
from typing import Callable


@dataclass(frozen=True)
class Shape:
    distance: Callable[[float, float], float]
    box: tuple  # left, top, right, bottom

    def __or__(self, other):
        a, b = self.box, other.box
        return Shape(lambda x, y: min(self.distance(x, y), other.distance(x, y)),
                     (min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])))

    def __sub__(self, other):
        return Shape(lambda x, y: max(self.distance(x, y), -other.distance(x, y)), self.box)

    def grown(self, by):
        left, top, right, bottom = self.box
        return Shape(lambda x, y: self.distance(x, y) - by, (left - by, top - by, right + by, bottom + by))

    def outline(self, width):
        return Shape(lambda x, y: abs(self.distance(x, y)), self.box).grown(width / 2)

    def paired(self):
        """Its right half, and the mirror image of that."""
        _, top, right, bottom = self.box
        return Shape(lambda x, y: self.distance(abs(x), y), (-right, top, right, bottom))

    def moved(self, dx, dy):
        left, top, right, bottom = self.box
        return Shape(lambda x, y: self.distance(x - dx, y - dy), (left + dx, top + dy, right + dx, bottom + dy))

    def squeezed(self, width):
        """Narrower by that factor. Distances are mended by their slope, so that edges and halos keep their widths."""
        def distance(x, y):
            here = self.distance(x / width, y)
            across, down = self.distance((x + 0.01) / width, y) - here, self.distance(x / width, y + 0.01) - here
            return here / max(1.0, hypot(across, down) / 0.01)

        left, top, right, bottom = self.box
        return Shape(distance, (left * width, top, right * width, bottom))

    def turned(self, turns):
        c, s = cos(turns * tau), sin(turns * tau)
        left, top, right, bottom = self.box
        corners = [(c * x - s * y, s * x + c * y) for x in (left, right) for y in (top, bottom)]
        return Shape(lambda x, y: self.distance(c * x + s * y, c * y - s * x), _box(corners))


def _box(points):
    xs, ys = zip(*points)
    return min(xs), min(ys), max(xs), max(ys)


def _path(points, closed):
    ends = zip(points, points[1:] + points[:1] if closed else points[1:])
    edges = [(ax, ay, bx - ax, by - ay, (bx - ax) ** 2 + (by - ay) ** 2) for (ax, ay), (bx, by) in ends]

    def distance(x, y):
        nearest, inside = 1e9, False
        for ax, ay, dx, dy, length2 in edges:
            px, py = x - ax, y - ay
            along = (px * dx + py * dy) / length2
            along = 0 if along < 0 else 1 if along > 1 else along
            gap = (px - dx * along) ** 2 + (py - dy * along) ** 2
            if gap < nearest:
                nearest = gap
            if closed and (py < 0) != (py < dy) and px < dx * py / dy:
                inside = not inside
        return -sqrt(nearest) if inside else sqrt(nearest)

    return Shape(distance, _box(points))


def polygon(*points):
    return _path(list(points), closed=True)


def symmetric(*right_side):
    return polygon(*right_side, *[(-x, y) for x, y in reversed(right_side) if x != 0])


def pair(*points):
    return polygon(*points).paired()


def stroke(width, *points):
    return _path(list(points), closed=False).grown(width / 2)


def regular(sides, radius, turn=0.0):
    angles = [(corner / sides + turn) * tau for corner in range(sides)]
    return polygon(*[(radius * sin(angle), -radius * cos(angle)) for angle in angles])


def circle(cx, cy, radius):
    return Shape(lambda x, y: hypot(x - cx, y - cy), (cx, cy, cx, cy)).grown(radius)


def ellipse(cx, cy, rx, ry):
    def distance(x, y):
        u, v = (x - cx) / rx, (y - cy) / ry
        reach, slope = hypot(u, v), hypot(u / rx, v / ry)
        return reach * (reach - 1) / slope if slope else -min(rx, ry)

    return Shape(distance, (cx - rx, cy - ry, cx + rx, cy + ry))


def around(count, shape, turn=0.0):
    """Copies of a shape, evenly spaced about the origin."""
    return [shape.turned(index / count + turn) for index in range(count)]
