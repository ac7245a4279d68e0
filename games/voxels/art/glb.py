"""Saves a model made of painted boxes as binary glTF 2.0."""

import json
import struct

from canvas import Canvas

PIXELS_PER_BLOCK = 16
ATLAS = 128

# As each face is seen from outside: its normal, and the ways that its picture's x and y run.
FACES = {
    "front": ((0, 0, -1), (-1, 0, 0), (0, -1, 0)),
    "back": ((0, 0, 1), (1, 0, 0), (0, -1, 0)),
    "left": ((-1, 0, 0), (0, 0, 1), (0, -1, 0)),
    "right": ((1, 0, 0), (0, 0, -1), (0, -1, 0)),
    "top": ((0, 1, 0), (1, 0, 0), (0, 0, 1)),
    "bottom": ((0, -1, 0), (1, 0, 0), (0, 0, -1)),
}

# From the glTF specification.
FLOAT, UNSIGNED_SHORT, VERTICES, INDICES, NEAREST = 5126, 5123, 34962, 34963, 9728


class Model:
    def __init__(self):
        self.atlas = Canvas(ATLAS, ATLAS)
        self.positions, self.normals, self.uvs, self.indices = [], [], [], []
        self.left = self.top = self.bottom = 0

    def pack(self, picture):
        """Finds it room in the atlas, with its edges repeated all round so that no neighbour shows."""
        width, height = picture.width + 2, picture.height + 2
        if self.left + width > ATLAS:
            self.left, self.top = 0, self.bottom
        left, top = self.left + 1, self.top + 1
        self.atlas.box(self.left, self.top, width, height, lambda x, y: picture[
            min(max(x - left, 0), picture.width - 1), min(max(y - top, 0), picture.height - 1)])
        self.left, self.bottom = self.left + width, max(self.bottom, self.top + height)
        if self.bottom > ATLAS:
            raise ValueError(f"the faces do not fit in an atlas of {ATLAS} pixels a side")
        return left, top

    def box(self, corner, size, paint):
        """In pixels. `paint` is given a face's name and a blank picture of its size, and returns the picture."""
        for face, (normal, across, down) in FACES.items():
            width, height = (sum(abs(way) * length for way, length in zip(axis, size)) for axis in (across, down))
            left, top = self.pack(paint(face, Canvas(width, height)))
            self.indices += [len(self.positions) + index for index in (0, 1, 2, 0, 2, 3)]
            for u, v in ((0, 0), (0, 1), (1, 1), (1, 0)):
                self.positions.append([
                    (low + length * (1 + out + right * (2 * u - 1) + under * (2 * v - 1)) / 2) / PIXELS_PER_BLOCK
                    for low, length, out, right, under in zip(corner, size, normal, across, down)])
                self.normals.append(normal)
                self.uvs.append(((left + u * width) / ATLAS, (top + v * height) / ATLAS))
        return self

    def save(self, path):
        data, views = bytearray(), []

        def view(content, **more):
            views.append({"buffer": 0, "byteOffset": len(data), "byteLength": len(content), **more})
            data.extend(content + bytes(-len(content) % 4))
            return len(views) - 1

        def vectors(rows):
            content = b"".join(struct.pack(f"<{len(row)}f", *row) for row in rows)
            return {"bufferView": view(content, target=VERTICES), "componentType": FLOAT, "count": len(rows),
                    "type": f"VEC{len(rows[0])}"}

        axes = list(zip(*self.positions))
        accessors = [
            vectors(self.positions) | {"min": list(map(min, axes)), "max": list(map(max, axes))},
            vectors(self.normals), vectors(self.uvs),
            {"bufferView": view(struct.pack(f"<{len(self.indices)}H", *self.indices), target=INDICES),
             "componentType": UNSIGNED_SHORT, "count": len(self.indices), "type": "SCALAR"}]
        self.atlas.save(path)
        image = view(path.read_bytes())
        text = json.dumps({
            "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
            "nodes": [{"name": path.stem, "mesh": 0}],
            "meshes": [{"primitives": [
                {"attributes": {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2}, "indices": 3, "material": 0}]}],
            "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicFactor": 0}}],
            "textures": [{"source": 0, "sampler": 0}], "samplers": [{"magFilter": NEAREST, "minFilter": NEAREST}],
            "images": [{"bufferView": image, "mimeType": "image/png"}],
            "accessors": accessors, "bufferViews": views, "buffers": [{"byteLength": len(data)}],
        }, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN\0") + data
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)
