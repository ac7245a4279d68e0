"""What is made of noise and gradients: the sky, rocks, and the white sprites that effects tint."""

from math import atan2, cos, exp, floor, hypot, sin, sqrt, tau
from random import Random

from picture import Picture, clamp, lighting, lit, mix, rgb, smoothstep

WHITE = (1, 1, 1)
_lattice = Random(1)
LATTICE = [[_lattice.random() for _ in range(256)] for _ in range(256)]


def noise(x, y, octaves=4, period=256):
    """Clouds from 0 to 1, which repeat every `period` in y."""
    total, weight = 0.0, 1.0
    for _ in range(octaves):
        column, row = floor(x), floor(y)
        u, v = x - column, y - row
        u, v = u * u * (3 - 2 * u), v * v * (3 - 2 * v)
        upper, lower = LATTICE[row % period & 255], LATTICE[(row + 1) % period & 255]
        left, right = column & 255, column + 1 & 255
        a = upper[left] + (upper[right] - upper[left]) * u
        b = lower[left] + (lower[right] - lower[left]) * u
        total += weight * (a + (b - a) * v)
        x, y, period, weight = x * 2 + 17.3, y * 2 + 0.37, period * 2, weight * 0.55
    return total * 0.45 / (1 - weight)


def nebula():
    """Its top meets its bottom."""
    def color_at(x, y):
        u, v = x / 360, y / 360
        u, v = u + 0.9 * noise(u + 40, v, 4, 4), v + 0.9 * noise(u + 80, v, 4, 4)
        cloud, wisps = noise(u, v, 6, 4), noise(2 * u + 9, 2 * v, 5, 8)
        hue = smoothstep(-0.7, 0.7, sin(x / 420 + y / 1440 * tau) + 2 * (wisps - 0.5))
        gas = mix(rgb(0x0E6C96), rgb(0x8A2478), hue)
        glow = smoothstep(0.36, 0.85, cloud) * (0.45 + 0.75 * smoothstep(0.3, 0.7, wisps))
        color = mix(rgb(0x05061A), rgb(0x171446), smoothstep(0.2, 0.6, cloud))
        return mix(mix(color, gas, glow * 0.8), rgb(0xC8A0D0), glow ** 3 * 0.16), 1

    return Picture(1360, 1440, 0.375).fill(color_at)


def planet():
    radius = 110

    def globe(x, y):
        reach = hypot(x, y)
        if reach > radius + 0.5:
            return rgb(0x5080FF), 0.35 * exp((radius - reach) / 5) * smoothstep(90, -110, x + y)
        z = sqrt(max(0.0, 1 - (reach / radius) ** 2))
        latitude = (y + 0.35 * x) / radius - 0.22 * z
        bands = noise(x / 90, latitude * 7 + 0.9 * noise(x / 26 + 5, y / 14, 3), 3)
        day = smoothstep(-0.15, 1, (-0.62 * x - 0.6 * y) / radius + 0.42 * z)
        color = mix(rgb(0x070920), mix(rgb(0x2C3488), rgb(0x78A0D0), smoothstep(0.25, 0.8, bands)), day)
        return mix(color, rgb(0x80B8FF), (1 - z) ** 3 * day), max(0.3, clamp(radius + 0.5 - reach))

    def rings(x, y):
        along, across = 0.944 * x - 0.33 * y, 0.33 * x + 0.944 * y
        reach = hypot(along, across / 0.24)
        hidden = clamp(radius + 0.5 - hypot(x, y)) if across < 0 else 0
        opacity = smoothstep(138, 146, reach) * smoothstep(216, 204, reach) * noise(reach / 9, 3, 2) * (1 - hidden)
        return mix(rgb(0x9098D8), rgb(0x282858), smoothstep(-160, 200, x)), opacity * 0.9

    return Picture(440, 280, 1).fill(globe).fill(rings)


def rock(radius, seed):
    random = Random(seed)
    craters = [(random.uniform(-0.7, 0.7), random.uniform(-0.7, 0.7), random.uniform(0.12, 0.3)) for _ in range(7)]

    def edge(x, y):
        angle = atan2(y, x)
        return hypot(x, y) / (0.72 + 0.42 * noise(seed + 1.3 * cos(angle), 9 + 1.3 * sin(angle), 3))

    def height(x, y):
        total = 0.62 * sqrt(max(0.0, 1.05 - edge(x, y) ** 2)) + 0.2 * noise(3 * x + seed, 3 * y + 20)
        for cx, cy, size in craters:
            reach = hypot(x - cx, y - cy) / size
            total += size * (0.1 * exp(-18 * (reach - 1) ** 2) - 0.26 * smoothstep(1, 0.4, reach))
        return total

    def color_at(x, y):
        x, y, step = x / radius, y / radius, 0.5 / radius
        coverage = clamp((1 - edge(x, y)) * radius * 2)
        if coverage == 0:
            return WHITE, 0
        here = height(x, y)
        light = lighting((height(x + step, y) - here) / step, (height(x, y + step) - here) / step)
        return lit(mix(rgb(0x5C4E5C), rgb(0xB09884), noise(2 * x + 50, 2 * y + seed)), light, 0.04), coverage

    return Picture(radius * 2.4, radius * 2.4).fill(color_at)


def asteroid():
    return rock(45, 3)


def pebble():
    return rock(20, 11)


def white(size, opacity_at):
    """`opacity_at` is given coordinates from -1 to 1, and the distance from the centre."""
    half = size / 2
    return Picture(size, size, 1).fill(lambda x, y: (WHITE, opacity_at(x / half, y / half, hypot(x, y) / half)))


def glow():
    return white(96, lambda x, y, r: exp(-4.5 * r * r) * smoothstep(1, 0.7, r))


def spark():
    return white(24, lambda x, y, r: smoothstep(1, 0.2, r))


def star():
    return white(48, lambda x, y, r: (exp(-40 * r * r) + exp(-90 * abs(x * y) - 2.5 * r)) * smoothstep(1, 0.6, r))


def ring():
    return white(256, lambda x, y, r: smoothstep(0.99, 0.955, r) * (0.6 * clamp(r / 0.95) ** 30 + 0.4 * r ** 6))


def smoke():
    def opacity(x, y, r):
        billow = noise(2.6 * x + 30, 2.6 * y + 7)
        return smoothstep(1, 0.35, r + 0.9 * (0.55 - billow)) * smoothstep(1, 0.8, r) * (0.3 + billow)

    return white(96, opacity)


def bubble():
    def opacity(x, y, r):
        mesh = max(smoothstep(0.88, 1, cos(16 * (x * cos(a) + y * sin(a)) * (1 + 0.3 * r * r))) for a in (0.5, 1.55, 2.6))
        return smoothstep(0.98, 0.94, r) * (0.06 + 0.8 * r ** 9 + 0.3 * mesh * r ** 3)

    return white(160, opacity)


def flame():
    """Burns downwards from its top edge."""
    def opacity(x, y, _):
        along = (y + 1) / 2
        return exp(-5 * (x / (1.02 - along) ** 0.7) ** 2) * smoothstep(0, 0.1, along) * smoothstep(1, 0.25, along)

    return white(48, opacity)


PICTURES = [nebula, planet, asteroid, pebble, glow, spark, star, ring, smoke, bubble, flame]
