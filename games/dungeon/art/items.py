"""Loot, and the icons that stand for it."""

from canvas import Canvas, drawn, mix
from palette import INKS, swapped
from sheet import CENTRE, Sheet

# None is over ten pixels square, so that each fits an icon.
ITEMS = {
    "coin": "..yyyu.. .yYYyyu. yYyuuyuU yYuyYyuU yYuyYyuU yyyYYyuU .uyyuuU. ..UUUU..",
    "key": ".yYy...... yY.yu..... y...yYYyyu uy.uUUuUuU .uuU..u.uU",
    "boss_key": "..yYYy.... .yYppyu... .ypPpqu... .yypquU... yYyyuuuU.. "
                "...yu..... ...yuyu... ...yu..... ...yuyu... ...uU.....",
    "heart": ".pp...pp. pPPp.pppq pWPpppppq pPppppppq .ppppppq. ..pppqq.. ...pqq... ....q....",
    "heart_vessel": ".yYy..yyu. yppPyupppu YpWPppppqu ypPpppppqu yppppppqqU "
                    ".upppqqqU. ..upqqqU.. ...uqqU... ....uU....",
    "arrows": "..W...W.. .SWs.SWs. .SSs.SSs. ..N...N.. ..N...N.. ..N...N.. ..N...N.. .wNw.wNw. .wNC.wNC. .w.C.w.C.",
    "sword": "........WW .......WLl ......WLl. .....WLl.. .y..WLl... "
             ".yyWLl.... ..yyl..... ..byyu.... .bn.uu.... yu........",
    "bow": "..yYyu.... ..w..uyu.. ..w....yu. ..w....yu. ppNNNNNbSW ..w....yu. ..w....yu. ..w..uyu.. ..yyuU....",
    "boots": "W...NNNB.. SW..bbbn.. WSW.BNBb.. .WSWBNBb.. ..SSBNBb.. ....BNBbb. ...bBNNNBb ...bBBBBBb ...nn.nnnn",
    "potion": "...NB... ..SSss.. ...Ss... ..S..s.. .SpPpps. SpWPppqs SpPpppqs Sppppqqs .sqqqqs. ..ssss..",
    "skull": "..wwwwC.. .wWwwwwC. wwwwwwwwC wKKwwKKwC wKpwwKpwC CwwKKwwCc .CwwwwCc. .wKwKwKc.",
}
COIN_TURNS = (ITEMS["coin"], ".yyu. yYYuU yYyuU yYyuU yYyuU yYyuU yyuuU .UUU.", "Yu Yu Wu Yu Yu Yu yu uU",
              ".uyy. UuyYy UuyYy UuyYy UuyYy UuyYy Uuuyy .UUU.")
ICONS = "heart coin key boss_key arrows sword bow boots skull".split()


def gleaming(picture, band):
    """With light across the diagonal at `band`."""
    return Canvas(picture.width, picture.height).fill(
        lambda x, y: picture[x, y] and (mix(picture[x, y], INKS["W"], 0.7) if 0 <= x + y - band < 3 else picture[x, y]))


def pickups():
    sheet = Sheet(CENTRE).clip("coin", [Canvas(16, 16).centre(drawn(turn).outlined()) for turn in COIN_TURNS], 0.11)
    for name in [name for name in ITEMS if name not in ("coin", "skull")]:
        frame = lambda band: Canvas(16, 16).centre(gleaming(drawn(ITEMS[name]), band).outlined())
        sheet.clip(name, [Canvas(16, 16).put(frame(band), 0, -lift)
                          for band, lift in ((99, 0), (99, 0), (2, 1), (7, 1), (12, 1), (99, 0))], 0.13)
    return sheet


def icons():
    pictures = {name: drawn(ITEMS[name]) for name in ICONS}
    pictures["heart_empty"] = drawn(ITEMS["heart"], swapped("qpPW", "DZzz"))
    pictures["heart_half"] = Canvas(9, 8).put(pictures["heart_empty"]).put(pictures["heart"].cut(0, 0, 5, 8))
    return {f"icon_{name}": Canvas(12, 12).centre(picture.outlined()) for name, picture in pictures.items()}
