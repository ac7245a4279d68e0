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
from canvas import Canvas
from hero import CLOAKS, hero
from logo import logo
from palette import THEMES
from sheet import CENTRE, FEET
from skin import boss_bar, skin
from title import title
from tsx import save_collection

ASSETS = Path(__file__).resolve().parent.parent / "assets"

SHEETS = (foes.guard, foes.archer, foes.beetle, props.chest, props.pot, props.shrine, props.brazier, items.pickups,
          effects.shots, effects.slash, effects.effects, effects.marks, effects.shockwave)

# The classes of the maps' objects, and their pictures. Maps refer to these by position, so a new one goes at the end.
OBJECTS = {"Guard": "guard", "Archer": "archer", "Boss": "boss", "Door": "door", "SideDoor": "door_side",
           "Chest": "chest", "Pot": "pot", "Shrine": "shrine", "Brazier": "brazier", "Pillar": "pillar_crypt",
           "Statue": "statue", "Tomb": "tomb", "Barrel": "barrel", "Crate": "crate", "Sign": "sign",
           "Pickup": "pickups", "Nest": "nest", "Start": "hero", "Stairs": "stairs_down"}


def about_pivot(picture, pivot):
    """Padded so that its pivot is its middle, which is where a tile object's entity is put."""
    return Canvas(picture.width, 2 * round(picture.height * pivot[1])).put(picture) if pivot != CENTRE else picture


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
        sheet.save_as_aseprite(ASSETS / "sheets", name)
    images = props.images() | {f"pillar_{theme.name}": props.pillar(theme) for theme in THEMES}
    images |= {f"beetle_{step}": sheets["beetle"].frames[step] for step in range(2)}
    images |= {"stairs_down": doors.stairs(down=True), "stairs_up": doors.stairs(down=False)}
    save_images(images)
    pivoted = {name: (image, CENTRE if name in ("nest", "stairs_down") else FEET) for name, image in images.items()}
    pivoted |= {name: (sheet.frames[0], sheet.pivot) for name, sheet in sheets.items()}
    save_collection(ASSETS / "tilesets", "objects",
                    {kind: about_pivot(*pivoted[name]) for kind, name in OBJECTS.items()}, with_classes=True)


def screens():
    save_images(effects.images() | items.icons()
                | {"skin": skin(), "boss_bar": boss_bar(), "logo": logo(), "title": title()})


def main(names):
    parts = {part.__name__: part for part in (tiles, sprites, screens)}
    for name in names:
        if name not in parts:
            sys.exit(f"there is no part '{name}'; the parts are: {', '.join(parts)}")
    for name in names or parts:
        parts[name]()


if __name__ == "__main__":
    main(sys.argv[1:])
