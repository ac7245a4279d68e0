"""Turns the plan of a level into layers of tile ids, which are the same in every theme.

In a plan, # is wall, and T, B, N and C are the lowest row of a wall with a torch, a banner, a niche or chains.
= is rug, ~ water, _ pit, : paving and a comma litter. Anything else is floor.
The two lowest rows of a wall are its face, so a wall that runs east and west is at least three thick.
"""

from random import Random

from canvas import SIDES
from tsx import AROUND, MASKS

TOP, UPPER_FACE, LOWER_FACE, FLOOR, PAVING, LITTER, COBWEB = 0, 48, 56, 64, 76, 80, 94
RUG, PIT, WATER, SHADOW, TORCH, BANNER, NICHE, CHAINS, BRACKET = 96, 112, 128, 176, 180, 184, 186, 188, 190

# The upper and lower tile of each.
HANGINGS = {"T": (TORCH, BRACKET), "B": (BANNER, BANNER + 1), "N": (NICHE, NICHE + 1), "C": (CHAINS, CHAINS + 1)}
SPREADS = {"=": RUG, "_": PIT, "~": WATER}

# How common each pair of floor tiles is, and each middle of a face.
FLOOR_WEIGHTS, FACE_WEIGHTS = (10, 8, 4, 6, 1, 1), (4, 4, 4, 4, 1)


def dress(rows, seed=0):
    """Gives the layers by name, from the lowest. Each is rows of ids, with None for no tile."""
    chance = Random(seed)
    layers = {name: [[None] * len(row) for row in rows] for name in ("floor", "decor", "shadows", "walls", "hangings")}

    def letter(x, y):
        return rows[y][x] if 0 <= y < len(rows) and 0 <= x < len(rows[y]) else "#"

    def wall(x, y):
        return letter(x, y) == "#" or letter(x, y) in HANGINGS

    def top(x, y):
        return wall(x, y) and wall(x, y + 1) and wall(x, y + 2)

    def wall_tile(x, y):
        if top(x, y):
            mask = sum(top(x + dx, y + dy) << bit for bit, (dx, dy) in enumerate(AROUND))
            return TOP + MASKS.index(max(known for known in MASKS if known & mask == known))
        ends = (not wall(x - 1, y)) + 2 * (not wall(x + 1, y))
        variant = ends or chance.choices((0, 4, 5, 6, 7), FACE_WEIGHTS)[0]
        return (UPPER_FACE if wall(x, y + 1) else LOWER_FACE) + variant

    def floor_tile(x, y):
        if letter(x, y) == ":":
            # Rosettes begin at the north-west of their patch.
            run = lambda dx, dy: next(count for count in range(len(rows) + len(rows[y]))
                                      if letter(x - dx * (count + 1), y - dy * (count + 1)) != ":")
            return PAVING + run(1, 0) % 2 + run(0, 1) % 2 * 2
        return FLOOR + 2 * chance.choices(range(6), FLOOR_WEIGHTS)[0] + (x + y) % 2

    def decor_tile(x, y):
        here = letter(x, y)
        if here in SPREADS:
            return SPREADS[here] + sum((letter(x + dx, y + dy) == here) << side for side, (dx, dy) in enumerate(SIDES))
        if here == ",":
            return chance.randrange(LITTER, COBWEB)
        if wall(x, y - 1) and wall(x - 1, y) != wall(x + 1, y) and chance.random() < 0.5:
            return COBWEB + wall(x + 1, y)
        return None

    for y, row in enumerate(rows):
        for x, here in enumerate(row):
            if here in HANGINGS and y > 0:
                layers["hangings"][y - 1][x], layers["hangings"][y][x] = HANGINGS[here]
            if wall(x, y):
                layers["walls"][y][x] = wall_tile(x, y)
                continue
            layers["floor"][y][x], layers["decor"][y][x] = floor_tile(x, y), decor_tile(x, y)
            if wall(x, y - 1) or wall(x - 1, y) or wall(x - 1, y - 1):
                layers["shadows"][y][x] = SHADOW + wall(x, y - 1) + 2 * wall(x - 1, y)
    return layers
