#!/usr/bin/env python3
"""Draws the dungeon's pictures into ../assets: all of them, or the parts named."""

import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).resolve().parents[2] / "makers"))

import doors
import effects
import foes
import items
import props
import tilesets
from boss import boss
from hero import CLOAKS, hero
from logo import logo
from palette import THEMES
from skin import boss_bar, skin
from title import title
from tsx import save_collection

ASSETS = Path(__file__).resolve().parent.parent / "assets"

SHEETS = (foes.guard, foes.archer, foes.beetle, props.chest, props.pot, props.shrine, props.brazier, items.pickups,
          effects.shots, effects.slash, effects.effects, effects.marks, effects.shockwave)

# Maps refer to these by position, so a new one goes at the end.
OBJECTS = "Hero Guard Archer Beetle Boss Door Door_side Chest Pot Shrine Brazier Statue Tomb Barrel Crate Sign".split()


def save_images(images):
    for name, image in images.items():
        image.save(ASSETS / "images" / f"{name}.png")


def tiles():
    for theme in THEMES:
        tilesets.save_theme(ASSETS / "tilesets", theme)


def sprites():
    sheets = {draw.__name__: draw() for draw in SHEETS} | {name: hero(cloak) for name, cloak in CLOAKS.items()}
    sheets |= {"boss": boss(), "boss_cracked": boss(cracked=True), "door": doors.door_sheet(doors.front),
               "door_side": doors.door_sheet(doors.side)}
    for name, sheet in sheets.items():
        sheet.save(ASSETS / "sheets", name)
    images = props.images() | {f"pillar_{theme.name}": props.pillar(theme) for theme in THEMES}
    images |= {f"beetle_{step}": sheets["beetle"].frames[step] for step in range(2)}
    images |= {"stairs_down": doors.stairs(down=True), "stairs_up": doors.stairs(down=False)}
    save_images(images)
    images |= {name: sheet.frames[0] for name, sheet in sheets.items()}
    save_collection(ASSETS / "tilesets", "objects", {name: images[name.lower()] for name in OBJECTS})


def screens():
    save_images(effects.images() | items.icons() | {"skin": skin(), "boss_bar": boss_bar(), "logo": logo(), "title": title()})


def main(names):
    parts = {part.__name__: part for part in (tiles, sprites, screens)}
    for name in names:
        if name not in parts:
            sys.exit(f"there is no part '{name}'; the parts are: {', '.join(parts)}")
    for name in names or parts:
        parts[name]()


if __name__ == "__main__":
    main(sys.argv[1:])
