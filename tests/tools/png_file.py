"""PNG files for the tool's tests, with none of the engine's code."""

import functools
import struct
import zlib

CLEAR = bytes(4)


def unfilter(kind, row, above, step):
    for at in range(len(row) if kind else 0):
        left, corner = (row[at - step], above[at - step]) if at >= step else (0, 0)
        up = above[at]
        if kind == 4 and up == corner:  # The usual case, and much quicker.
            guess = left
        elif kind == 4:
            guess = min((left, up, corner), key=lambda near: abs(left + up - corner - near))
        else:
            guess = (left, up, (left + up) // 2)[kind - 1]
        row[at] = (row[at] + guess) & 255
    return row


@functools.lru_cache(8)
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

    @functools.cache
    def pixel(stored):
        if color_type == 3:
            stored = chunks[b"PLTE"][3 * stored[0]:3 * stored[0] + 3] + alphas[stored[0]:stored[0] + 1]
        stored = stored.ljust(4, b"\xff")
        return stored if stored[3] else CLEAR

    data, pitch = zlib.decompress(chunks[b"IDAT"]), width * step + 1
    rows, row = [], bytes(pitch)
    for start in range(0, height * pitch, pitch):
        row = unfilter(data[start], bytearray(data[start + 1:start + pitch]), row, step)
        line = bytes(row)
        rows.append([pixel(line[x:x + step]) for x in range(0, width * step, step)])
    return rows


def encode(rows):
    def chunk(name, data):
        return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))

    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 6, 0, 0, 0)
    pixels = zlib.compress(b"".join(b"\0" + b"".join(row) for row in rows))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")
