#!/usr/bin/env python3
"""Paints the shooter's images into ../assets/images and ../assets/sheets: all of them, or those named."""

import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).resolve().parents[2] / "makers"))

import items
import sheets
import ships
import space


def main(names):
    painters = {paint.__name__: paint for paint in ships.PICTURES + items.PICTURES + space.PICTURES + sheets.SHEETS}
    for name in names:
        if name not in painters:
            sys.exit(f"there is no image '{name}'; the images are: {', '.join(painters)}")
    folder = Path(__file__).resolve().parent.parent / "assets"
    for name in names or painters:
        paint = painters[name]
        paint().save(folder / ("sheets" if paint in sheets.SHEETS else "images") / f"{name}.png")


if __name__ == "__main__":
    main(sys.argv[1:])
