#!/usr/bin/env python3
"""Draws and synthesises the assets of the game that `weft new` writes."""

import math
import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).resolve().parents[2] / "games/makers"))

from ogg import save_effect
from png import write_png
from synth import arpeggio, glide, lowpass, mix, noise, shaped, sine, tone

ASSETS = Path(__file__).resolve().parent / "template/assets"
SIZE = 64


def star_pixel(x, y):
    """A five-pointed star of light and dark facets, in a glow."""
    radius = math.hypot(x, y)
    angle = (math.atan2(x, -y) + math.tau / 10) % (math.tau / 5) - math.tau / 10
    # How far inside the edge that runs from the nearest point, which is 20 pixels out.
    depth = (20 - radius * math.cos(angle)) * math.sin(0.48) - radius * abs(math.sin(angle)) * math.cos(0.48)
    cover = min(max(depth + 0.5, 0), 1)
    glow = 0.7 * max(1 - radius / (SIZE / 2), 0) ** 1.5
    color = (255, 232, 110) if angle < 0 and cover > 0 else (250, 190, 50)
    return bytes([*color, round(255 * (cover + (1 - cover) * glow))])


def hurt():
    blast = lowpass(noise(0.5), glide(4000, 200, 0.3))
    return shaped(mix(blast, tone(sine, glide(220, 45, 0.3), 0.5)), decay=0.35)


if __name__ == "__main__":
    steps = [step + 0.5 - SIZE / 2 for step in range(SIZE)]
    write_png(ASSETS / "images/star.png", [b"".join(star_pixel(x, y) for x in steps) for y in steps], smooth=True)
    save_effect(ASSETS / "sounds/catch.ogg", arpeggio("C5 G5 C6", 0.05, 0.35), -10)
    save_effect(ASSETS / "sounds/hurt.ogg", hurt(), -6)
