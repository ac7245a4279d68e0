"""Each function paints one tile."""

from math import hypot, pi, sin

from brushes import SIZE, Tile, clouds, courses, dabbed, pebbles, scattered, washed
from canvas import Canvas, drawn, faded, mix, pick
from palette import *


def mottled(ramp, seed, strength=1.0, across=4, down=4):
    broad, fine = clouds(seed, across, down), clouds(seed + 1, 8)
    return washed(ramp, lambda x, y: 2 + strength * (broad(x, y) + 0.7 * fine(x, y)))


def stone():
    return dabbed(mottled(STONE, 11, 1.0, 3, 6), STONE, 4, 7, "3433. .1111", ".33 111", "333.. 11133 ...11")


def cobblestone():
    return pebbles((mix(STONE[0], INK, 0.25), *STONE[1:], mix(STONE[4], SAND[2], 0.25)), 5, 7, 1.2, 1.3)


def bedrock():
    return pebbles(BEDROCK, 3, 7, 1.1, 1.8)


def gravel():
    return dabbed(mottled(GRAVEL, 5), GRAVEL, 2, 24, "43 11", "33 21", ".4 10", "343 .11")


def dirt():
    return dabbed(mottled(DIRT, 21), DIRT, 6, 12, "33 11", "43 .1", "11", "3")


def grass():
    return dabbed(mottled(GRASS, 33, 0.8), GRASS, 9, 17, "3 3 1", "3.3 .1.", ".4 3. 1.", "33", "3. .3 .1")


def capped(top, ramp, depths):
    """Earth under a fringe, which hangs down by these hexadecimal digits."""
    tile = dirt()
    for x, depth in enumerate(int(digit, 16) for digit in depths):
        tile.box(x, 0, 1, depth - 1, lambda x, y: top[x, y])
        tile[x, depth - 1], tile[x, depth] = ramp[1], DIRT[0]
    return tile


def grass_side():
    return capped(grass(), GRASS, "89a9889aba899a98")


def snow():
    return dabbed(mottled(SNOW[1:], 41, 0.7, 3, 5), SNOW, 3, 5, "444. .222", "44")


def snow_side():
    return capped(snow(), SNOW, "99aaa99889abbaa9")


def sand():
    drift, grain = clouds(7, 3), clouds(8, 16)
    return washed(SAND, lambda x, y: 2.2 + 0.55 * sin((y + 3 * drift(x, y)) * 3 * 2 * pi / SIZE) + 0.55 * grain(x, y))


def sandstone_top():
    return dabbed(mottled(SANDSTONE[1:], 16, 0.4), SANDSTONE, 4, 9, "44", "22", "444. .22.")


def sandstone():
    drift, grain = clouds(2, 4, 2), clouds(5, 4, 16)
    return washed(SANDSTONE, lambda x, y: int("3433212332110232"[round(y + drift(x, y)) % SIZE]) * 0.8 + 0.5
                  + 0.5 * grain(x, y))


def ice():
    return dabbed(mottled(ICE, 17, 0.7, 3, 3), ICE, 5, 4, "...3 ..4. .4.. 3...", ".3 3.")


def water():
    tile = dabbed(mottled(WATER, 19, 0.8, 2, 5), WATER, 12, 5, ".343. 3...3", "333")
    return tile.recolored(lambda color: faded(color, 0.72))


def bark(ramp, seed):
    ridges, grain = clouds(seed, 16, 2), clouds(seed + 1, 8, 4)
    tile = washed(ramp, lambda x, y: 2.2 + 1.1 * ridges(x, y) + 0.7 * grain(x, y))
    return dabbed(tile, ramp, seed, 6, "13 03 03 03 1.", "1. 03 03 1.")


def rings(wood, outside):
    wobble = clouds(3, 4)

    def paint(x, y):
        if min(x, y, SIZE - 1 - x, SIZE - 1 - y) == 0:
            return outside[2 + (x + y) // 3 % 2]
        radius = (abs(x - 7.5) ** 3 + abs(y - 7.5) ** 3) ** (1 / 3) + 0.4 * wobble(x, y)
        return wood[(1, 3, 4, 2, 3, 4, 2, 3, 2, 2)[int(radius)]]

    return Tile().fill(paint)


def oak_bark():
    return bark(OAK_BARK, 4)


def oak_rings():
    return rings(WOOD, OAK_BARK)


def birch_bark():
    return dabbed(mottled(BIRCH_BARK[1:], 6, 0.9, 3, 8), BIRCH_BARK, 7, 6, "10001 .11..", "111", "001")


def birch_rings():
    return rings(PALE_WOOD, BIRCH_BARK)


def spruce_bark():
    return bark(SPRUCE_BARK, 9)


def spruce_rings():
    return rings(WOOD, SPRUCE_BARK)


def foliage(ramp, seed, count, *leaves):
    tile = Tile().fill(ramp[1])
    for x, y in scattered(seed + 1, 11):
        tile[x, y] = tile[x + 1, y] = tile[x + y % 2, y + 1] = None
    return dabbed(tile, ramp, seed, count, *leaves)


def oak_leaves():
    return foliage(OAK_LEAF, 5, 17, ".43. 3322 .21.", ".3. 332 .20", "33. 222 .0.")


def birch_leaves():
    return foliage(BIRCH_LEAF, 8, 22, "43 32", ".3 32 2.", "3. 22 .0")


def spruce_leaves():
    return foliage(SPRUCE_LEAF, 2, 17, "..4.. .323. 2.0.2", ".3. 222 .0.", "3.. .32 ..2")


def cactus():
    grain = clouds(3, 8, 3)
    tile = washed(CACTUS, lambda x, y: (0.8, 2.4, 3.2, 2)[x % 4] + 0.6 * grain(x, y))
    for rib in range(4):
        for y in range(rib % 2 * 4 + 1, SIZE, 8):
            tile[rib * 4 + 2, y], tile[rib * 4 + 2, y + 1] = SAND[3], CACTUS[1]
    return tile


def cactus_top():
    tile = washed(CACTUS, lambda x, y: 3.8 - hypot(x - 7.5, y - 7.5) / 4
                  - (abs(x - 7.5) == abs(y - 7.5) or min(abs(x - 7.5), abs(y - 7.5)) < 1))
    return tile.put(drawn(".oo. olYo oYYo .oo."), 6, 6)


def ore(ramp, seed):
    return dabbed(stone(), (*ramp, STONE[0]), seed, 5, ".21. 2110 .003", "21. 110 .03", ".221 1100 .33.")


def coal_ore():
    return ore(COAL, 3)


def iron_ore():
    return ore(IRON, 14)


def gold_ore():
    return ore(GOLD, 25)


def crystal():
    return dabbed(pebbles(CRYSTAL, 6, 6, 0.95, 0.6), CRYSTAL, 2, 3, ".4. 444 .4.", "4")


def planks():
    return courses(WOOD, WOOD[0], 16, 4, 3)


def bricks():
    return courses(BRICK, MORTAR, 8, 4, 5)


def stone_bricks():
    return courses(STONE, mix(STONE[0], INK, 0.2), 16, 8, 9)


def framed(tile, light, dark):
    last = SIZE - 1
    tile.line(0, last, last, last, dark).line(last, 0, last, last, dark)
    return tile.line(0, 0, last, 0, light).line(0, 0, 0, last, light)


def glass():
    return framed(Tile(), ICE[4], ICE[2]).line(3, 6, 6, 3, SNOW[4]).line(4, 8, 5, 7, ICE[4]).line(11, 12, 12, 11, ICE[4])


def lantern():
    tile = framed(washed(FLAME, lambda x, y: 5.2 - hypot(x - 7.5, y - 7.5) / 2.1), OAK_BARK[2], OAK_BARK[0])
    corner = Canvas(SIZE, SIZE).put(drawn("nnnn nn.. n... n..."), 1, 1)
    for _ in range(4):
        tile.put(corner)
        corner = corner.turned()
    return tile


def standing(picture):
    return Canvas(SIZE, SIZE).stand(drawn(picture))


def torch():
    return standing("Fh hF fF kk tN Nn tN Nn Nn nn")


def tall_grass():
    tile = Canvas(SIZE, SIZE)
    for root, height, lean in ((3, 7, -2), (12, 8, 2.6), (5, 11, -2.4), (10, 10, 1.8), (7, 8, -0.8), (8, 12, 0.9)):
        for up in range(height):
            tile[round(root + lean * (up / height) ** 2), SIZE - 1 - up] = pick(GRASS, 1.3 + 3.7 * up / height)
    return tile


def poppy():
    return standing("""..oRo..... .RoRRR.... .RRKRr.... .rRRrr.... ..rrr..oR. ...g..RRRr ...g...rr. G..g...g..
                       gG.g..g... .g.d.gd... ..gd.d.... ...dd.....""")


def buttercup():
    return standing("""....lY..... ...lYYy.... ....Yy...l. .l...g..lYy lYy..g...y. .y...g...g. .g...g..g.. ..g.Gd..g..
                       ..g.gd.gG.. ...d.d.d...""")


def bluebell():
    return standing("""...ggG.... ..g...g... ..g...cB.. .cg..cBBb. cBBb.B.b.. B.gb...... ..g.cB.... ..gcBBb... ..gB.b..G.
                       G.g....g.. .gd..gg... ..d.d.....""")


def dry_bush():
    return standing("""...t....t... t..N...N...t .N..N..N..N. .N..N.N..N.. ..N.n.N.N..t t..Nn.nN..N. .NN.nnn.NN..
                       ...nnn.n.... .....nn..... .....n......""")


def mushroom():
    return standing("..oooR.... .oWoRRR... oRRRRWRr.. RRWRRRrr.. .rrrrrr... ...Ww..oR. ...Ww.RRrr ...Ww..w.. ..WWw..w..")
