#!/usr/bin/env python3
"""Tests `weft render` and `weft inspect` on levels.

An LDtk level's expected picture is painted here, straight from the file's lists of tiles.
"""

import itertools
import json
import math
import os
import random
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from png_file import CLEAR, decode, encode

TOOL = os.path.abspath(sys.argv.pop(1))
SAMPLES = Path(os.environ.get("WEFT_TEST_DATA", "/nonexistent")) / "ldtk"
RED, BLUE = bytes([255, 0, 0, 255]), bytes([0, 0, 255, 255])


class Painting:
    """Premultiplied colours, unrounded, and how many translucent ones each has been through."""

    def __init__(self):
        self.pixels = {}

    def put(self, x, y, color, opacity=1):
        alpha = color[3] / 255 * opacity
        if alpha == 1:
            self.pixels[x, y] = (*color, 0)
        elif alpha > 0:
            *under, blends = self.pixels.get((x, y), (0, 0, 0, 0, 0))
            self.pixels[x, y] = (*(c * alpha + u * (1 - alpha) for c, u in zip((*color[:3], 255), under)), blends + 1)

    def matches(self, x, y, pixel):
        *wanted, blends = self.pixels.get((x, y), (0, 0, 0, 0, 0))
        if blends == 0:
            return bytes(wanted) == pixel
        got = [channel * pixel[3] / 255 for channel in pixel[:3]] + [pixel[3]]
        return all(abs(a - b) <= 2 + blends for a, b in zip(got, wanted))


def paint_background(painting, level, image, nudge):
    place = level["__bgPos"]
    for y, x in itertools.product(range(level["pxHei"]), range(level["pxWid"])):
        u, v = ((at + 0.5 - corner) / scale for at, corner, scale in zip((x, y), place["topLeftPx"], place["scale"]))
        left, top, width, height = place["cropRect"]
        if 0 <= u < width and 0 <= v < height:
            painting.put(x, y, image[math.floor(top + v + nudge[1])][math.floor(left + u + nudge[0])])


def paint_level(folder, project, level, nudge):
    painting = Painting()
    if level.get("bgRelPath"):
        paint_background(painting, level, decode((folder / level["bgRelPath"]).read_bytes()), nudge)
    for layer in reversed(level["layerInstances"]):
        if not layer["visible"] or layer["__type"] == "Entities":
            continue
        definition = next(each for each in project["defs"]["layers"] if each["uid"] == layer["layerDefUid"])
        left, top, grid = layer["__pxTotalOffsetX"], layer["__pxTotalOffsetY"], layer["__gridSize"]
        if layer["__tilesetDefUid"] is None:
            colors = {each["value"]: bytes.fromhex(each["color"][1:] + "ff") for each in definition["intGridValues"]}
            for index, value in enumerate(layer["intGridCsv"]):
                row, column = divmod(index, layer["__cWid"])
                for y, x in itertools.product(range(grid if value else 0), repeat=2):
                    painting.put(left + column * grid + x, top + row * grid + y, colors[value], layer["__opacity"])
            continue
        tileset = next(each for each in project["defs"]["tilesets"] if each["uid"] == layer["__tilesetDefUid"])
        image, side = decode((folder / tileset["relPath"]).read_bytes()), tileset["tileGridSize"]
        for tile in layer["autoLayerTiles"] + layer["gridTiles"]:
            for y, row in enumerate(image[tile["src"][1]:][:side]):
                for x, color in enumerate(row[tile["src"][0]:][:side]):
                    across, down = grid - 1 - x if tile["f"] & 1 else x, grid - 1 - y if tile["f"] & 2 else y
                    painting.put(left + tile["px"][0] + across, top + tile["px"][1] + down, color,
                                 layer["__opacity"] * tile["a"])
    return painting


def project_of(tiles, size, *, grid=8, side=8, image=(34, 25), layer=None, definition=None):
    """One auto-layer over tiles.png, whose tiles have 2 pixels between them and 3 around them."""
    return {"jsonVersion": "1.5.3",
            "defs": {"tilesets": [{"uid": 1, "identifier": "Sheet", "relPath": "tiles.png", "pxWid": image[0],
                                   "pxHei": image[1], "tileGridSize": side, "spacing": 2, "padding": 3}],
                     "layers": [{"uid": 2, **(definition or {})}]},
            "levels": [{"identifier": "Cave", "pxWid": size[0], "pxHei": size[1], "__bgColor": "#102030", "layerInstances": [
                {"__identifier": "Walls", "__type": "AutoLayer", "layerDefUid": 2, "__gridSize": grid, "__opacity": 1,
                 "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, "__tilesetDefUid": 1, "visible": True,
                 "gridTiles": [], "autoLayerTiles": tiles, **(layer or {})}]}]}


def tile_at(x, y):
    return {"px": [x, y], "src": [3, 3], "f": 0, "a": 1}


def tiled_map(body):
    return f"""<?xml version="1.0"?>
<map version="1.8" orientation="orthogonal" width="2" height="1" tilewidth="4" tileheight="4" backgroundcolor="#123456">
 <tileset firstgid="1" name="Red" tilewidth="4" tileheight="4" tilecount="1" columns="1">
  <image source="red.png" width="4" height="4"/></tileset>{body}</map>"""


class Levels(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.random = random.Random(7)
        self.put("red.png", encode([[RED] * 4] * 4))
        self.put("blue.png", encode([[BLUE] * 3] * 2))
        self.put_sheet([255])

    def put(self, name, contents):
        contents = json.dumps(contents) if isinstance(contents, dict) else contents
        (self.folder / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return self.folder / name

    def put_sheet(self, alphas):
        rows = [[self.random.randbytes(3) + bytes([self.random.choice(alphas)]) for _ in range(34)] for _ in range(25)]
        return decode(self.put("tiles.png", encode(rows)).read_bytes())

    def run_tool(self, *words, status=0):
        done = subprocess.run([TOOL, *words], cwd=self.folder, capture_output=True, stdin=subprocess.DEVNULL)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def render(self, file, *options):
        return decode(self.run_tool("render", file, "-", *options).stdout)

    def check_every_level(self, file):
        project = json.loads(file.read_bytes())
        for level in project["levels"]:
            if level["layerInstances"] is None:
                level = json.loads((file.parent / level["externalRelPath"]).read_bytes())
            # A pixel of a scaled background can fall just between two of the image's.
            nudges = itertools.product((-0.01, 0.01), repeat=2) if level.get("bgRelPath") else [None]
            paintings = [paint_level(file.parent, project, level, nudge) for nudge in nudges]
            picture = self.render(file, "--no-objects", "--level", level["identifier"])
            self.assertEqual((len(picture[0]), len(picture)), (level["pxWid"], level["pxHei"]))
            wrong = [(x, y) for y, row in enumerate(picture) for x, pixel in enumerate(row)
                     if not any(painting.matches(x, y, pixel) for painting in paintings)]
            self.assertFalse(wrong[:8], f"{len(wrong)} pixels of {level['identifier']} in {file.name} differ")

    @unittest.skipUnless(SAMPLES.is_dir(), "WEFT_TEST_DATA has no ldtk folder")
    def test_every_level_of_every_sample_equals_its_tiles_painted_in_order(self):
        samples = sorted(SAMPLES.glob("*.ldtk"))
        self.assertTrue(samples)
        for sample in samples:
            with self.subTest(sample.name):
                self.check_every_level(sample)

    def test_tiles_sit_off_the_grid_stack_in_a_cell_and_come_from_a_sheet_with_spacing_and_padding(self):
        self.put_sheet([0, 255, 255, 255])
        # With a side of 11, the image's edge cuts the last tiles short. A grid of 2 spans several chunks.
        for grid, side, alphas in [(8, 8, [1]), (8, 8, [1, 1, 0.5]), (2, 8, [1]), (16, 8, [1]), (8, 11, [1])]:
            pick = self.random.choice
            tiles = [{"px": [grid * self.random.randrange(-1, 80 // grid) + pick([0, 0, 0, -3, 1, 4]) for _ in "xy"],
                      "src": [3 + (side + 2) * pick([0, 1, 2]), 3 + (side + 2) * pick([0, 1])],
                      "f": pick(range(4)), "a": pick(alphas)} for _ in range(400)]
            project = project_of(tiles, (75, 71), grid=grid, side=side, layer={"__pxTotalOffsetX": -3, "__pxTotalOffsetY": 2})
            with self.subTest(grid=grid, side=side, alphas=alphas):
                self.check_every_level(self.put("game.ldtk", project))

    def test_parallax_neither_moves_nor_scales_the_picture(self):
        project = project_of([tile_at(0, 0), tile_at(19, 8), tile_at(320, 16)], (340, 30),
                             layer={"__pxTotalOffsetX": 5}, definition={"parallaxFactorX": 0.3, "parallaxScaling": True})
        self.check_every_level(self.put("game.ldtk", project))

    def test_a_picture_larger_than_one_piece_has_no_seam(self):
        self.check_every_level(self.put("wide.ldtk", project_of([tile_at(2043, 1), tile_at(4093, 0)], (4099, 9))))
        self.check_every_level(self.put("tall.ldtk", project_of([tile_at(1, 2043)], (9, 2051))))

    def test_faint_pixels_over_nothing_keep_their_colours(self):
        sheet = self.put_sheet([0, 1, 7, 60, 128, 254, 255])
        picture = self.render(self.put("game.ldtk", project_of([tile_at(0, 0)], (8, 8))))
        self.assertEqual(picture, [row[3:11] for row in sheet[3:11]])

    def test_layer_offsets_enlarge_a_tiled_map(self):
        self.put("map.tmx", tiled_map("""
            <layer name="A" width="2" height="1" offsetx="-2" offsety="1"><data encoding="csv">1,0</data></layer>
            <imagelayer name="B" offsetx="7" offsety="-1"><image source="blue.png" width="3" height="2"/></imagelayer>
            <objectgroup name="C" offsety="2"/>"""))
        self.assertEqual(self.render("map.tmx"), [[CLEAR] * 9 + [BLUE] * 3 + [CLEAR] * 5] * 2
                         + [[RED] * 4 + [CLEAR] * 13] * 4 + [[CLEAR] * 17])

    def test_objects_are_drawn_unless_they_are_left_out(self):
        self.put("map.tmx", tiled_map("""<objectgroup name="Things">
            <object id="1" gid="1" x="0" y="4" width="4" height="4"/>
            <object id="2" x="4" y="0" width="4" height="4"/>
            <object id="3" gid="1" x="4" y="4" width="4" height="4" visible="0"/></objectgroup>"""))
        picture = self.render("map.tmx")
        self.assertEqual([row[:4] for row in picture], [[RED] * 4] * 4)
        self.assertEqual([pixel[3] for pixel in picture[1][4:]], [255, 0, 0, 255])
        self.assertEqual(self.render("map.tmx", "--no-objects"), [[CLEAR] * 8] * 4)

    def test_inspect_prints_json_and_warns_on_standard_error(self):
        project = project_of([tile_at(0, 0), tile_at(0, 0), tile_at(8, 0)], (16, 8))
        project["defs"]["tilesets"].append({"uid": 9, "identifier": "Icons", "pxWid": 8, "pxHei": 8, "tileGridSize": 8})
        project["levels"][0]["layerInstances"].insert(0, {
            "__identifier": "Things", "__type": "Entities", "__gridSize": 8, "entityInstances": [
                {"__identifier": "Door", "iid": "d", "px": [4, 8], "__tile": {"tilesetUid": 9, "x": 0, "y": 0, "w": 8, "h": 8},
                 "fieldInstances": [{"__identifier": "says", "__type": "Array<String>", "__value": ['"Hé"\n', None]}]}]})
        done = self.run_tool("inspect", self.put("game.json", project).name)
        summary = json.loads(done.stdout)
        self.assertEqual((summary["editor"], summary["files"]), ("LDtk", ["game.json"]))
        walls, things = summary["levels"][0]["layers"]
        self.assertEqual((walls["tiles"], walls["planes"], walls["images"]), (3, [2, 1], ["tiles.png"]))
        self.assertEqual(things["objects"][0]["class"], "Door")
        self.assertEqual(things["objects"][0]["properties"], {"says": ['"Hé"\n', None]})
        self.assertIn(b'tileset "Icons" has no image file', done.stderr)

    def test_a_picture_does_not_replace_what_it_is_drawn_from_or_another_map(self):
        self.put("game.ldtk", project_of([tile_at(0, 0)], (8, 8)))
        self.put("other.ldtk", project_of([], (8, 8)))
        self.put("red.json", {"frames": [{"filename": "a", "frame": {"x": 0, "y": 0, "w": 2, "h": 2}}],
                              "meta": {"image": "red.png"}})
        for file, out, cause in [("game.ldtk", "./tiles.png", "is an image that game.ldtk uses"),
                                 ("red.json", "red.png", "is an image that red.json uses"),
                                 ("game.ldtk", "game.ldtk", "is not a PNG"),
                                 ("game.ldtk", "other.ldtk", "is not a PNG")]:
            before = (self.folder / out).read_bytes()
            self.assertIn(cause, self.run_tool("render", file, out, status=2).stderr.decode())
            self.assertEqual((self.folder / out).read_bytes(), before)
        for out in ["blue.png", self.put("scratch", "").name, "scratch"]:
            self.run_tool("render", "game.ldtk", out)
            self.assertEqual(decode((self.folder / out).read_bytes()), self.render("game.ldtk"))

    def test_inspecting_a_tiled_world_says_to_pick_a_map(self):
        self.put("all.world", {"type": "world", "maps": []})
        self.assertIn(b"is a Tiled world, not a map", self.run_tool("inspect", "all.world", status=2).stderr)

    def test_trouble_names_its_cause_and_writes_nothing(self):
        self.put("game.ldtk", project_of([tile_at(0, 0)], (8, 8)))
        self.put("vast.ldtk", project_of([], (1000000, 8)))
        self.put("empty.tmx", "")
        self.put("tiles.png", (self.folder / "tiles.png").read_bytes()[:60])
        for words, cause in [("game.ldtk --level Cove", "game.ldtk: has no level 'Cove'; did you mean 'Cave'?"),
                             ("game.ldtk", 'layer "Walls" needs an image that cannot be read: tiles.png'),
                             ("game.ldtk --frame 1", "a level has only frame 0"),
                             ("game.ldtk --no-objects=1", "--no-objects takes no value"),
                             ("vast.ldtk", "1000000 x 8 pixels, but a side must be from 1 to 16384"),
                             ("empty.tmx", "empty.tmx: is empty"),
                             ("red.png --level Cave", "red.png: is not a level")]:
            file, *options = words.split()
            self.assertIn(cause, self.run_tool("render", file, "out.png", *options, status=2).stderr.decode())
            self.assertFalse((self.folder / "out.png").exists())


if __name__ == "__main__":
    unittest.main()
