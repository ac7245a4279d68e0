"""Writes tilesets for Tiled."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

# In the order of a mask's bits, which is also that of a Wang id.
AROUND = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))

# A corner counts only between two sides, which leaves 47 masks.
MASKS = [mask for mask in range(256)
         if all(mask >> (bit - 1) & mask >> (bit + 1) % 8 & 1 for bit in (1, 3, 5, 7) if mask >> bit & 1)]


def of_sides(sides):
    """The mask of four bits that stand for north, east, south and west."""
    return sum((sides >> side & 1) << 2 * side for side in range(4))


def add(parent, tag, **attributes):
    return SubElement(parent, tag, {key: str(value) for key, value in attributes.items()})


def new_tileset(name, width, height, count, columns):
    return Element("tileset", version="1.10", tiledversion="1.10.2", name=name, tilewidth=str(width),
                   tileheight=str(height), tilecount=str(count), columns=str(columns))


def save(tileset, folder):
    indent(tileset, " ")
    text = tostring(tileset, "unicode").replace(" />", "/>")
    (folder / f"{tileset.get('name')}.tsx").write_text(f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n')


def add_shape(tile, **box):
    return add(add(tile, "objectgroup", draworder="index", id=2), "object", id=1, x=0, y=0, **box)


def add_brush(brushes, name, kind, color, icon, masks):
    """A Wang set of one colour. `masks` gives the mask of each tile id."""
    brush = add(brushes, "wangset", name=name, type=kind, tile=icon)
    add(brush, "wangcolor", name=name, color=color, tile=icon, probability=1)
    for id, mask in masks.items():
        if mask:
            add(brush, "wangtile", tileid=id, wangid=",".join(str(mask >> bit & 1) for bit in range(8)))


def save_collection(folder, name, pictures, with_classes=False):
    """A tileset of separate images, which go in a folder of its name."""
    tileset = new_tileset(name, max(picture.width for picture in pictures.values()),
                          max(picture.height for picture in pictures.values()), len(pictures), 0)
    add(tileset, "grid", orientation="orthogonal", width=1, height=1)
    for id, (key, picture) in enumerate(pictures.items()):
        source = f"{name}/{key.lower()}.png"
        picture.save(folder / source)
        tile = add(tileset, "tile", id=id, **({"type": key} if with_classes else {}))
        add(tile, "image", width=picture.width, height=picture.height, source=source)
    save(tileset, folder)
