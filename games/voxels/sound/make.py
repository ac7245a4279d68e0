#!/usr/bin/env python3
"""Synthesises the voxel game's sounds into ../assets."""

import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).resolve().parents[2] / "makers"))

from ambience import AMBIENCE
from effects import EFFECTS
from ogg import save_effect, save_music

ASSETS = Path(__file__).resolve().parent.parent / "assets"

if __name__ == "__main__":
    for sounds, save in ((EFFECTS, save_effect), (AMBIENCE, save_music)):
        for sound, decibels in sounds.items():
            save(ASSETS / f"{sound.__name__}.ogg", sound(), decibels)
