#!/usr/bin/env python3
"""Renders every frame of the sheets in $WEFT_TEST_DATA/aseprite, and compares it with a crop made here.

Nothing of the engine's reads the expected pictures: the JSON is Python's, and the PNG decoder is in png_file.py.
"""

import json
import os
import subprocess
import sys
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from png_file import CLEAR, decode

TOOL = sys.argv.pop(1)
MOST_FRAMES = int(sys.argv.pop(1)) if len(sys.argv) > 1 else None  # of each sheet
SHEETS = Path(os.environ.get("WEFT_TEST_DATA", "/nonexistent")) / "aseprite"
SKIPPED = 77


def crop(image, frame):
    place, kept, whole = frame["frame"], frame["spriteSourceSize"], frame["sourceSize"]
    padding = (place["w"] - kept["w"]) // 2
    left, top = place["x"] + padding, place["y"] + padding
    rows = [[CLEAR] * whole["w"] for _ in range(whole["h"])]
    for y in range(kept["h"]):
        for x in range(kept["w"]):
            across, down = (kept["h"] - 1 - y, x) if frame["rotated"] else (x, y)
            rows[kept["y"] + y][kept["x"] + x] = image[top + down][left + across]
    return rows


def render(sheet, index):
    return subprocess.run([TOOL, "render", sheet, "-", "--frame", str(index)], check=True, stdout=subprocess.PIPE).stdout


class RealSheets(unittest.TestCase):
    def test_every_frame_equals_its_crop_and_any_picture_from_before_packing(self):
        sheets = sorted(SHEETS.glob("*/*.json"))
        self.assertTrue(sheets)
        for sheet in sheets:
            name = sheet.name.split(".")[0]
            image = decode(sheet.with_name(name + ".png").read_bytes())
            frames = json.loads(sheet.read_bytes())["frames"]
            frames = list(frames.values()) if isinstance(frames, dict) else frames
            frames = frames[:MOST_FRAMES]
            with ThreadPoolExecutor(2) as pool:
                pictures = list(pool.map(render, [sheet] * len(frames), range(len(frames))))
            for index, (frame, png) in enumerate(zip(frames, pictures)):
                with self.subTest(sheet=sheet.name, frame=index):
                    picture = decode(png)
                    self.assertTrue(picture == crop(image, frame), "it differs from the crop")
                    original = sheet.parent / f"{name}-frames" / f"{frame.get('filename')}.png"
                    if original.exists():
                        self.assertTrue(picture == decode(original.read_bytes()), f"it differs from {original}")


if __name__ == "__main__":
    if not SHEETS.is_dir():
        print("skipped: WEFT_TEST_DATA has no aseprite folder")
        sys.exit(SKIPPED)
    unittest.main()
