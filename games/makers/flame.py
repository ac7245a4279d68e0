"""A flame that loops."""

from math import sin, tau

from canvas import Canvas, pick
from palette import ramp


def fire(phase, tongues=((12, 25, 8, 0), (6, 14, 4.5, 0.35), (18, 16, 4.5, 0.7)), inks="royyYYw"):
    """Waves climb the tongues as `phase` goes from 0 to 1. Each is its middle, height, half width and delay."""
    def paint(x, y):
        heat = 0
        for middle, tall, half, delay in tongues:
            up = (27 - y) / (tall + 2 * sin((phase + delay) * tau))
            if up < 1:
                off = abs(x + 0.5 - middle - 2.4 * up * sin((up - phase + delay) * tau))
                heat = max(heat, half * (1 - up) ** 0.8 * min(1.25, 0.85 + 2 * up) - off)
        return pick(ramp(inks), heat * 0.9 + 0.3) if heat > 0 else None

    return Canvas(24, 28).fill(paint)
