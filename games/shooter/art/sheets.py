"""Frames laid out in grids. The JSON file of the same name in ../assets/sheets says how they play."""

from math import cos, exp, hypot, sin, tau

import items
import ships
from picture import Picture, clamp, mix, rgb, smoothstep
from space import WHITE, noise


def grid(columns, cells):
    width, height = cells[0].width, cells[0].height
    sheet = Picture(width * columns, height * -(-len(cells) // columns), 1)
    for index, cell in enumerate(cells):
        for row in range(height):
            start = (index // columns * height + row) * sheet.width + index % columns * width
            sheet.pixels[start:start + width] = cell.pixels[row * width:(row + 1) * width]
    return sheet


def wasp():
    return grid(5, [ships.wasp(-cos(step / 8 * tau)) for step in range(5)])


def pickups():
    """Half a turn each, since the back is like the front."""
    return grid(8, [items.pickup(color, symbol, step / 16) for color, symbol in items.PICKUPS for step in range(8)])


def flame(color, phase):
    """Burns downwards. `phase` is from 0 to 1, where it repeats."""
    def color_at(x, y):
        x, along = x / 20, y / 96 + 0.5
        churn = noise(1.5 * x + 7, 3 * (along - phase) + 3, 2, 3) - 0.5
        reach = along / (0.9 + 0.1 * sin(phase * tau) + 0.4 * churn)
        x -= 0.22 * along * along * sin((1.5 * along - phase) * tau)
        diamonds = 1 + 0.22 * sin((4 * along - 2 * phase) * tau)
        heat = exp(-5 * (x / max(1.02 - reach, 0.01) ** 0.7) ** 2) * smoothstep(1, 0.2, reach) * diamonds
        return mix(rgb(color), WHITE, smoothstep(0.55, 1.15, heat)), 1.25 * heat * smoothstep(0, 0.1, along)

    return Picture(40, 96, 1).fill(color_at)


def flames():
    colors = (0x40B8FF, 0x80F050, 0xFF7830, 0xC060FF, 0xFF48B8)
    return grid(8, [flame(color, step / 8) for color in colors for step in range(8)])


def blast(age):
    """A ball of fire that swells, cools from its rim and tears into smoke, as `age` goes from 0 to 1."""
    radius = 0.3 + 0.62 * (1 - (1 - age) ** 3)
    ramp = [rgb(code) for code in (0x241C2C, 0x70201C, 0xE8481C, 0xFFA828, 0xFFEC90, 0xFFFFFF)]

    def color_at(x, y):
        x, y = x / 64 / radius, y / 64 / radius
        r = hypot(x, y)
        billow = 1 - 2.4 * abs(noise(1.9 * x + 40 + 0.5 * age, 1.9 * y + 11, 3) - 0.5)
        edge = r + 0.36 * (1 - billow)
        torn = smoothstep(-0.25, 0.2, noise(2.4 * x + 9, 2.4 * y + 60, 3) + 0.25 * r - 0.95 * age ** 2.2)
        heat = clamp((1.25 - 0.85 * edge * edge) * (1 - age) ** 1.25 * (0.5 + 0.6 * billow)) * (len(ramp) - 1.001)
        opacity = smoothstep(1.05, 0.8, edge) * torn * smoothstep(1.05, 0.6, age)
        return mix(ramp[int(heat)], ramp[int(heat) + 1], heat % 1), opacity

    return Picture(128, 128, 1).fill(color_at)


def fireball():
    return grid(4, [blast(step / 16) for step in range(16)])


SHEETS = [wasp, pickups, flames, fireball]
