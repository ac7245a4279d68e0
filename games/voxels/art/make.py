#!/usr/bin/env python3
"""Makes the voxel game's pictures, block file and models in ../assets."""

import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).resolve().parents[2] / "makers"))

from blocks import block_file, sheet
from creature import body, head, leg
from icons import icons

ASSETS = Path(__file__).resolve().parent.parent / "assets"

if __name__ == "__main__":
    sheet().save(ASSETS / "blocks.png")
    (ASSETS / "blocks.json").write_text(block_file())
    icons().save(ASSETS / "icons.png")
    for part in (body, head, leg):
        part().save(ASSETS / f"creature_{part.__name__}.glb")
