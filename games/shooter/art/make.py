#!/usr/bin/env python3
"""Paints the shooter's images into ../assets/images: all of them, or those named."""

import sys
from pathlib import Path

sys.dont_write_bytecode = True

import items
import ships
import space


def main(names):
    painters = {paint.__name__: paint for paint in ships.PICTURES + items.PICTURES + space.PICTURES}
    for name in names:
        if name not in painters:
            sys.exit(f"there is no image '{name}'; the images are: {', '.join(painters)}")
    folder = Path(__file__).resolve().parent.parent / "assets" / "images"
    for name in names or painters:
        painters[name]().save(folder / f"{name}.png")


if __name__ == "__main__":
    main(sys.argv[1:])
