"""The kinds of block, and the sheet and the block file that are made from them."""

import json

from brushes import SIZE
from canvas import faded, grid
from tiles import *


def block(name, sound, top, side=None, bottom=None, tags=(), **traits):
    faces = {"top": top, "side": side or top, "bottom": bottom or top}
    return {"name": name, **traits, "tiles": faces, "tags": ([f"sound:{sound}"] if sound else []) + list(tags)}


def leaves(tile):
    return block(tile.__name__, "grass", tile, look="cutout", sways=True, dimming=1)


def plant(tile, sways=True):
    return block(tile.__name__, "grass", tile, tags=("replaceable", "needs_support"), look="cross", solid=False,
                 sways=sways)


BLOCKS = (
    block("bedrock", "stone", bedrock, tags=("unbreakable",)),
    block("stone", "stone", stone),
    block("cobblestone", "stone", cobblestone),
    block("dirt", "grass", dirt),
    block("grass", "grass", grass, grass_side, dirt),
    block("sand", "sand", sand),
    block("sandstone", "stone", sandstone_top, sandstone),
    block("gravel", "sand", gravel),
    block("snow", "sand", snow),
    block("snowy_grass", "sand", snow, snow_side, dirt),
    block("ice", "glass", ice),
    block("water", None, water, tags=("replaceable",), look="water", solid=False, dimming=1),
    block("oak_log", "wood", oak_rings, oak_bark),
    leaves(oak_leaves),
    block("birch_log", "wood", birch_rings, birch_bark),
    leaves(birch_leaves),
    block("spruce_log", "wood", spruce_rings, spruce_bark),
    leaves(spruce_leaves),
    block("cactus", "grass", cactus_top, cactus),
    plant(tall_grass),
    plant(poppy),
    plant(buttercup),
    plant(bluebell),
    plant(dry_bush),
    plant(mushroom, sways=False),
    block("coal_ore", "stone", coal_ore),
    block("iron_ore", "stone", iron_ore),
    block("gold_ore", "stone", gold_ore),
    block("crystal", "glass", crystal, light=12),
    block("planks", "wood", planks),
    block("bricks", "stone", bricks),
    block("stone_bricks", "stone", stone_bricks),
    block("glass", "glass", glass, look="cutout"),
    block("torch", "wood", torch, tags=("needs_support",), look="post", solid=False, light=14),
    block("lantern", "glass", lantern, light=15),
)

TILES = list(dict.fromkeys(tile for kind in BLOCKS for tile in kind["tiles"].values()))


def bled(tile):
    """Its holes have its mean colour, unseen, so that no filter can darken their edges."""
    colors = tile.pixels.values()
    mean = sum(sum(color >> shift & 255 for color in colors) // len(colors) << shift for shift in (0, 8, 16))
    return Canvas(SIZE, SIZE).fill(faded(mean, 0)).put(tile)


def sheet():
    return grid([bled(tile()) for tile in TILES], 16)


def block_file():
    def line(kind):
        faces = {face: TILES.index(tile) for face, tile in kind["tiles"].items()}
        return "    " + json.dumps(kind | {"tiles": faces if len(set(faces.values())) > 1 else faces["top"]})

    lines = ",\n".join(map(line, BLOCKS))
    return f'{{\n  "sheet": "blocks.png",\n  "tile_size": {SIZE},\n  "blocks": [\n{lines}\n  ]\n}}\n'
