"""Saves pixels as PNG."""

import struct
import zlib


def write_png(path, rows, smooth=False):
    """Each row is bytes of red, green, blue and alpha. Say `smooth` of a picture that is mostly gradients."""
    data = bytearray()
    above = bytes(len(rows[0]))
    for row in rows:
        # Filter 2 is the difference from the row above. Flat colours pack better with none.
        data += b"\x02" + bytes((new - old) & 255 for new, old in zip(row, above)) if smooth else b"\x00" + row
        above = row
    header = struct.pack(">IIBBBBB", len(rows[0]) // 4, len(rows), 8, 6, 0, 0, 0)
    chunks = [b"IHDR" + header, b"IDAT" + zlib.compress(data, 9), b"IEND"]
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks))
