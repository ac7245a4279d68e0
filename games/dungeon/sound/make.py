#!/usr/bin/env python3
"""Synthesises the dungeon's sounds and music into ../assets: all of them, or those named."""

import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).resolve().parents[2] / "makers"))

from effects import EFFECTS
from music import MUSIC
from ogg import make_sounds

if __name__ == "__main__":
    make_sounds(Path(__file__).resolve().parent.parent / "assets", EFFECTS, MUSIC, sys.argv[1:])
