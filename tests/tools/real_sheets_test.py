#!/usr/bin/env python3
"""Renders every frame of the sheets in $WEFT_TEST_DATA/aseprite, and compares it with a crop made here.

Nothing of the engine's reads the expected pictures: the JSON is Python's, and the PNG decoder is below.
"""

import json
import os
import struct
import subprocess
import sys
import unittest
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TOOL = sys.argv.pop(1)
MOST_FRAMES = int(sys.argv.pop(1)) if len(sys.argv) > 1 else None  # of each sheet
SHEETS = Path(os.environ.get("WEFT_TEST_DATA", "/nonexistent")) / "aseprite"
CLEAR = bytes(4)
SKIPPED = 77


def unfilter(kind, row, above, step):
    for at in range(len(row) if kind else 0):
        left, corner = (row[at - step], above[at - step]) if at >= step else (0, 0)
        up = above[at]
        if kind == 4:
            guess = min((left, up, corner), key=lambda near: abs(left + up - corner - near))
        else:
            guess = (left, up, (left + up) // 2)[kind - 1]
        row[at] = (row[at] + guess) & 255
    return row


def decode(png):
    """The rows of an 8-bit RGB, RGBA or palette PNG, each a list of four-byte pixels. Invisible ones are CLEAR."""
    chunks, at = {}, 8
    while at < len(png):
        size, name = struct.unpack_from(">I4s", png, at)
        chunks[name] = chunks.get(name, b"") + png[at + 8:at + 8 + size]
        at += size + 12
    width, height, depth, color_type, _, _, interlaced = struct.unpack(">IIBBBBB", chunks[b"IHDR"])
    assert depth == 8 and not interlaced
    step = {2: 3, 3: 1, 6: 4}[color_type]
    alphas = chunks.get(b"tRNS", b"").ljust(256, b"\xff")

    def pixel(stored):
        if color_type == 3:
            stored = chunks[b"PLTE"][3 * stored[0]:3 * stored[0] + 3] + alphas[stored[0]:stored[0] + 1]
        stored = bytes(stored).ljust(4, b"\xff")
        return stored if stored[3] else CLEAR

    data, pitch = zlib.decompress(chunks[b"IDAT"]), width * step + 1
    rows, row = [], bytes(pitch)
    for start in range(0, height * pitch, pitch):
        row = unfilter(data[start], bytearray(data[start + 1:start + pitch]), row, step)
        rows.append([pixel(row[x:x + step]) for x in range(0, width * step, step)])
    return rows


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
