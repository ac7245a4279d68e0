#!/usr/bin/env python3
"""Writes assets/levels/barrow.tmx from plan.py, in place of any edits that were made to it in Tiled."""

import math
import sys
from pathlib import Path
from random import Random
from xml.etree import ElementTree as xml

GAME = Path(__file__).resolve().parent.parent
sys.path += [str(GAME / "art"), str(GAME.parent / "makers")]
sys.dont_write_bytecode = True

from dress import dress
from plan import lay_out

WIDTH, HEIGHT, TILES = 110, 112, 192
THEMES = {"belfry": 0, "cistern": 39, "crypt": 70}  # Each one's first row.


def add(parent, tag, **attributes):
    return xml.SubElement(parent, tag, {key: f"{value:g}" if isinstance(value, float) else str(value)
                                        for key, value in attributes.items()})


def theme_at(x, y):
    # The cistern's west wing reaches above and below the rest of it.
    return "cistern" if x < 47 and 36 <= y < 75 else [name for name, top in THEMES.items() if top <= y][-1]


class Thing:
    """One of Tiled's objects."""

    def __init__(self, barrow, layer, kind, properties, **attributes):
        self.id = barrow.next_id = barrow.next_id + 1
        self.element = add(barrow.layers[layer], "object", id=self.id, **({"type": kind} if kind else {}), **attributes)
        listed = add(self.element, "properties") if properties else None
        for name, value in sorted(properties.items()):
            if isinstance(value, Thing):
                add(listed, "property", name=name, type="object", value=value.id)
            elif isinstance(value, str):
                kind = "color" if value.startswith("#") else "file" if value.startswith("../") else "string"
                add(listed, "property", name=name, type=kind, value=value)
            else:
                add(listed, "property", name=name, type=type(value).__name__, value=str(value).lower())


class Room(Thing):
    def __init__(self, barrow, name, kind, x, y, width, height, properties):
        super().__init__(barrow, "rooms", kind, properties, name=name, x=16 * x, y=16 * y, width=16 * width,
                         height=16 * height)
        self.barrow, self.x, self.y, self.width, self.height = barrow, x, y, width, height
        self.arena = kind != "Room" or "arena" in properties

    def paint(self, letter, x, y, width, height):
        self.barrow.paint(letter, self.x + x, self.y + y, width, height)

    def put(self, kind, x, y, **properties):
        """It stands on the bottom of its cell."""
        if kind == "Pillar":
            properties["Look.image"] = f"../images/pillar_{theme_at(self.x, self.y)}.png"
        self.barrow.put(kind, 16 * (self.x + x) + 8, 16 * (self.y + y) + 16, **properties)

    def scatter(self, kind, *cells):
        for cell in cells:
            self.put(kind, *cell)

    def glow(self, color, *cells):
        for x, y in cells:
            light = Thing(self.barrow, "lights", "Torch", dict(color=color), x=16 * (self.x + x) + 8,
                          y=16 * (self.y + y) + 8)
            add(light.element, "point")

    def guard(self, kind, *stops, facing=0):
        """With two stops it walks to and fro, and with more, round and round."""
        (x, y), properties = stops[0], {}
        place = dict(x=16 * (self.x + x) + 8, y=16 * (self.y + y) + 8)
        if len(stops) > 1:
            route = properties["route"] = Thing(self.barrow, "routes", None, {}, **place)
            add(route.element, "polygon" if len(stops) > 2 else "polyline",
                points=" ".join(f"{16 * (a - x):g},{16 * (b - y):g}" for a, b in stops))
            facing = math.degrees(math.atan2(stops[1][1] - y, stops[1][0] - x))
        self.barrow.put(kind, **place, **properties, **{"ViewCone.facing": round(math.radians(facing), 2)})


class Barrow:
    def __init__(self):
        self.cells = [["#"] * WIDTH for _ in range(HEIGHT)]
        self.layers = {name: xml.Element("objectgroup", name=name) for name in ("rooms", "routes", "lights", "things")}
        self.rooms, self.next_id, self.chance = {}, 0, Random(1)
        tiles = xml.parse(GAME / "assets/tilesets/objects.tsx").findall("tile")
        self.pictures = {tile.get("type"): tile for tile in tiles}

    def paint(self, letter, x, y, width, height):
        for row in self.cells[y:y + height]:
            row[x:x + width] = letter * width

    def put(self, kind, x, y, **properties):
        """The middle of each picture is the thing's feet."""
        tile = self.pictures[kind]
        width, height = (int(tile.find("image").get(side)) for side in ("width", "height"))
        Thing(self, "things", None, properties, gid=1 + TILES * len(THEMES) + int(tile.get("id")), x=x - width / 2,
              y=y + height / 2, width=width, height=height)

    def room(self, name, title, x, y, width, height, ambient, wall, kind="Room", litter=0.04, **properties):
        room = self.rooms[name] = Room(self, name, kind, x, y, width, height,
                                       dict(title=title, ambient=ambient, **properties))
        for row in self.cells[y:y + height]:
            row[x:x + width] = ("," if self.chance.random() < litter else "." for _ in range(width))
        for across, letter in enumerate(wall, x):
            if letter != ".":
                self.cells[y - 1][across] = letter
            if letter == "T":
                add(Thing(self, "lights", "Torch", {}, x=16 * across + 8, y=16 * y - 8).element, "point")
        return room

    def doors(self, kind, lock, *ends):
        """The door is at the first end, and an arena has bars at its own."""
        if lock:
            self.put(kind, *ends[0][1:], lock=lock)
        for room, x, y in ends:
            if room.arena:
                self.put(kind, x, y, lock="Bars", room=room, open=True, **{"Obstacle.opaque": False})

    def east_door(self, west, east, y, lock="None"):
        left = west.x + west.width
        self.paint(".", left, y, east.x - left, 2)
        self.doors("SideDoor", lock, (west, 16 * left + 24, 16 * y + 32), (east, 16 * east.x - 8, 16 * y + 32))

    def north_door(self, south, north, x, lock="None"):
        top = north.y + north.height
        self.paint(".", x, top, 2, south.y - top)
        self.doors("Door", lock, (south, 16 * x + 16, 16 * south.y), (north, 16 * x + 16, 16 * top + 32))

    def save(self, path):
        root = xml.Element("map", version="1.10", orientation="orthogonal", renderorder="right-down", width=str(WIDTH),
                           height=str(HEIGHT), tilewidth="16", tileheight="16", infinite="0", backgroundcolor="#14101f")
        first = {name: 1 + TILES * place for place, name in enumerate((*THEMES, "objects"))}
        for name, gid in first.items():
            add(root, "tileset", firstgid=gid, source=f"../tilesets/{name}.tsx")
        for name, rows in dress(["".join(row) for row in self.cells]).items():
            layer = add(root, "layer", name=name, width=WIDTH, height=HEIGHT,
                        **({"class": "Terrain"} if name in ("decor", "walls") else {}))
            add(layer, "data", encoding="csv").text = "\n" + ",\n".join(
                ",".join("0" if tile is None else str(first[theme_at(x, y)] + tile) for x, tile in enumerate(row))
                for y, row in enumerate(rows)) + "\n"
        root.extend(self.layers.values())
        layers = root.findall("layer") + root.findall("objectgroup")
        for number, layer in enumerate(layers, 1):
            layer.set("id", str(number))
        root.attrib.update(nextlayerid=str(len(layers) + 1), nextobjectid=str(self.next_id + 1))
        xml.indent(root, " ")
        path.write_text('<?xml version="1.0" encoding="UTF-8"?>\n' + xml.tostring(root, "unicode") + "\n")


if __name__ == "__main__":
    barrow = Barrow()
    lay_out(barrow)
    barrow.save(GAME / "assets/levels/barrow.tmx")
