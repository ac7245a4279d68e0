#!/usr/bin/env python3
"""Draws the platformer's pictures into ../assets: all of them, or the parts named."""

import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).resolve().parents[2] / "makers"))

import blocks
import creatures
import hero
import things
import tilesets
from backdrops import BACKDROPS
from logo import logo
from palette import THEMES
from skin import skin
from tsx import save_collection

ASSETS = Path(__file__).resolve().parent.parent / "assets"

SHEETS = (hero.hero, creatures.walker, creatures.hopper, creatures.flyer, creatures.spiker, things.coin, things.gem,
          things.heart, things.checkpoint, things.goal, things.spring, things.effects)

# Maps refer to these by position, so a new one goes at the end.
OBJECTS = "Start Coin Gem Checkpoint Goal Spring Crate Platform Sign Walker Hopper Flyer Spiker Heart".split()


def tiles():
    for theme in THEMES:
        tilesets.save_theme(ASSETS / "tilesets", theme)


def sprites():
    images = things.images() | {f"chip_{theme.name}": blocks.chip(theme) for theme in THEMES}
    images |= {"logo": logo(), "skin": skin()}
    for name, image in images.items():
        image.save(ASSETS / "images" / f"{name}.png")
    for draw in SHEETS:
        sheet = draw()
        sheet.save(ASSETS / "sheets", draw.__name__)
        images[draw.__name__] = sheet.frames[0]
    images["start"] = images["hero"]
    save_collection(ASSETS / "tilesets", "objects", {name: images[name.lower()] for name in OBJECTS}, with_classes=True)


def backdrops():
    for draw in BACKDROPS:
        for depth, layer in enumerate(draw()):
            layer.save(ASSETS / "backdrops" / f"{draw.__name__}_{depth}.png")


def main(names):
    parts = {part.__name__: part for part in (tiles, sprites, backdrops)}
    for name in names:
        if name not in parts:
            sys.exit(f"there is no part '{name}'; the parts are: {', '.join(parts)}")
    for name in names or parts:
        parts[name]()


if __name__ == "__main__":
    main(sys.argv[1:])
