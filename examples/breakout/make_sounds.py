#!/usr/bin/env python3
"""Synthesises Breakout's sounds: those named, or else all."""

import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).resolve().parents[2] / "games/makers"))

from band import accompany, harp, marimba, percussion, sustain, walk
from loop import Loop
from ogg import make_sounds
from synth import arpeggio, bell, glide, hertz, lowpass, saw, shaped, square, tone


def bounce():
    return shaped(lowpass(tone(square, glide(180, 240, 0.04), 0.1), 1400), 0.08)


def brick():
    return bell(hertz("E5"), 0.35)


def lost():
    return shaped(lowpass(tone(saw, glide(330, 60, 0.5), 0.7), glide(2500, 200, 0.5)), 0.7)


def level():
    return arpeggio("A4 C5 E5 A5", 0.08, 0.5)


def theme():
    voicings = {"Am": "A1 A3 C4 E4", "F": "F1 A3 C4 F4", "C": "C2 G3 C4 E4", "G": "G1 G3 B3 D4", "Dm": "D2 A3 D4 F4",
                "E": "E2 G#3 B3 E4"}
    loop = Loop(116, "Am F C G Am F Dm E", voicings)
    walk(loop, "1..1..8.1..1..5.", 2, 0.5)
    accompany(loop, harp, "0.1.2.4.3.2.1.2.", 0.25)
    accompany(loop, marimba, "5.....4.....3...", 0.2)
    sustain(loop, 0.08)
    percussion(loop, ("x...x...x...x...", "....x.......x...", "..x...x...x...xo"), 0.35)
    return loop.sides


if __name__ == "__main__":
    effects = {bounce: -9, brick: -7, lost: -6, level: -9}
    make_sounds(Path(__file__).resolve().parent / "assets", effects, {theme: -26}, sys.argv[1:])
