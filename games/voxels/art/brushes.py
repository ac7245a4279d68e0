"""Ways to paint a tile that meets itself on every side. A field is a function of x and y."""

import random
from math import floor, hypot

from canvas import Canvas, pick

SIZE = 16


class Tile(Canvas):
    def __init__(self):
        super().__init__(SIZE, SIZE)

    def __getitem__(self, at):
        return super().__getitem__((at[0] % SIZE, at[1] % SIZE))

    def __setitem__(self, at, color):
        super().__setitem__((at[0] % SIZE, at[1] % SIZE), color)


def clouds(seed, across, down=None):
    """A smooth field from -1 to 1, with this many bumps each way."""
    down = down or across
    chance = random.Random(seed)
    heights = [[chance.uniform(-1, 1) for _ in range(across)] for _ in range(down)]
    mean = sum(map(sum, heights)) / (across * down)

    def field(x, y):
        u, v = x * across / SIZE, y * down / SIZE
        return sum((heights[row % down][column % across] - mean) * (1 - abs(u - column)) * (1 - abs(v - row))
                   for row in (floor(v), floor(v) + 1) for column in (floor(u), floor(u) + 1))

    return field


def washed(ramp, level):
    """A tile of the colour nearest to a field's level."""
    return Tile().fill(lambda x, y: pick(ramp, level(x, y) + 0.5))


def offset(a, b):
    """The shorter way from b to a, which may be across an edge."""
    return (a - b + SIZE / 2) % SIZE - SIZE / 2


def scattered(seed, count):
    """Places that keep away from one another."""
    chance, places = random.Random(seed), []
    for _ in range(count):
        tries = [(chance.randrange(SIZE), chance.randrange(SIZE)) for _ in range(6)]
        places.append(max(tries, key=lambda at: min(
            (hypot(offset(at[0], x), offset(at[1], y)) for x, y in places), default=0)))
    return places


def dabbed(tile, ramp, seed, count, *strokes):
    """A stroke is rows of digits, each a place in the ramp, and dots."""
    for index, (left, top) in enumerate(scattered(seed, count)):
        for y, row in enumerate(strokes[index % len(strokes)].split()):
            for x, digit in enumerate(row):
                if digit != ".":
                    tile[left + x, top + y] = ramp[int(digit)]
    return tile


def pebbles(ramp, seed, count, relief=1.0, squash=1.0):
    """Stones that fill the tile, lit from above, with a dark joint under and beside each."""
    middles, grain = scattered(seed, count), clouds(seed, 8)
    owners = Tile().fill(lambda x, y: min(range(count), key=lambda stone: hypot(
        offset(x + 0.3, middles[stone][0]), offset(y + 0.2, middles[stone][1]) * squash)))

    def level(x, y):
        stone = owners[x, y]
        if owners[x, y + 1] != stone or owners[x + 1, y] != stone:
            return 2.2 - relief * (1.9 if owners[x, y + 1] != stone else 1.3)
        return 2 + stone % 3 * 0.45 + 0.5 * grain(x, y) + relief * (owners[x, y - 1] != stone)

    return washed(ramp, level)


def courses(ramp, joint, width, height, seed):
    """Blocks laid in rows, each half a block along from the last."""
    grain = clouds(seed, 4, 8)

    def paint(x, y):
        row = y // height
        along = (x + row % 2 * width // 2 + 3) % SIZE
        if y % height == height - 1 or along % width == width - 1:
            return joint
        tone = random.Random(seed * 100 + row * 10 + along // width).uniform(-0.6, 0.6)
        return pick(ramp[1:], 1.6 + tone + 0.8 * grain(x, y) + (y % height == 0))

    return Tile().fill(paint)
