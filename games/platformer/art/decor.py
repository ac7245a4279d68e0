"""Small things that stand on the ground or hang from it. Digits are the theme's own colours."""

from canvas import Canvas, drawn
from palette import PEAK

TUFTS = (
    "..3.....  ..3...3.  3.2..32.  2.23.2.3  12122122",
    ".....4......  .3...3......  .23..2...3..  ..2.32..32.3  3.2.21.32..2  21212122121.",
    ".3..3  .2.32  21221",
    "3.........3..  23..3....32..  .2.32..3.2..3  .1221..2121.2",
)
DRIFTS = (
    "...444....  .4443334..  4333332233",
    "..b....b  b.b...b.  .bb.b.b.  ..n.nn..  .344443.",
    "..44..  .4333.  433223",
    ".B......  .b..B...  ..b.b..B  ..n.n.b.  34444443",
)
PEBBLES = "..KKKK......  .KSSssK.....  KSssszK.KKK.  KssszzKKSszK  KzzzzZKKszZK"
TOADSTOOL = "..KKKKK..  .KPwPppK.  KPPpppwpK  KpwppppqK  KqqqqqqqK  .KKwwcKK.  ..KwwcK..  ..KwccK.."
CRYSTAL = """....K......  ...KWK.....  ..KWVvK....  ..KWVvK..K.  ..KVVvK.KWK  .KKVVvKKVvK  KWKVVvKVVvK  KVvKVxKVvK.
             .KVvKxKvxK.  .KvxKxKxxK."""
STALAGMITE = "...8....  ...97...  ..897...  ..987...  ..9876..  .89876..  .98776..  .988776.  89877766  88777666"
STUMP = ".KKKKKKKK.  KNNBBBBNNK  KbNNNNNNnK  KBbbnbbnnK  KBbbnbbnnK  KBbbbbnnnK  KbbnbbbnnK"


def recolor(text, old, new):
    return text.translate(str.maketrans(old, new))


DAISIES = ".w.......  wyw......  .w....w..  .h...wyw.  .g.G..w..  Ggg...h..  .hg.G.g..  ..g..gg.."
STANDING = {
    "meadow": TUFTS + (
        DAISIES,
        ".P.P.....  .ppp.....  .qpq..P.P  ..h...ppp  ..g...qpq  G.g.G..h.  ggghg.Gg.  .hgh...gg",
        "..L....  .Ll....  .lLl...  .mlm..L  ..lm.Ll  ..g..lm  ..g..g.  G.g.Gg.  .ggggh.",
        recolor(DAISIES, "wy", "yu"), TOADSTOOL, PEBBLES, STUMP,
        "..b......  ..n...b..  ..n...n..  ..g...n..  G.g.b.g..  g.g.n.g.G  g.g.n.g.g  .gh.g.hg.  .gh.g.hg.  .hhghghh.",
    ),
    "cave": TUFTS + (
        CRYSTAL, recolor(CRYSTAL, "Vvx", "Llm"), recolor(TOADSTOOL, "Ppqwc", "LlmLl"),
        ".YYy......  Yyyyu.....  ..c...Yy..  ..c..Yyyu.  ..c...c...  .cc...c...",
        STALAGMITE, recolor(PEBBLES, "SszZ", "9876"),
        ".KKKKK......  KwwwwcK.....  KwKwKcK.....  KwwwccK.KKK.  .KwcwKKKwwcK",
        "..44....  .4..3...  .3.43...  .3....4.  ..2..3.3  ..2..2..  3.2.2...  .2121...",
    ),
    "peak": DRIFTS + (
        recolor(CRYSTAL, "Vvx", "Llm"), recolor(PEBBLES, "S", "4"), recolor(STUMP, "NB", "43"),
        "....4....  ...443...  ...ete...  ..44e33..  .e4eee3e.  ..etete..  .444e433.  e4eteee3e  .eeeneee.  ....n....",
        "...KKK...  ..K44sK..  ..KszzK..  .KKKKKKK.  .K44SssK.  .KsszzzK.  KKKKKKKKK  K44SsssZK  KsszzzzZK",
        """...KKKK...  ..KZZZZK..  .KZZZZZZK.  ..K4443K..  .K4K44K3K.  .K444ooOK.  ..KppppK..  .K44p433K.  K444q4332K
           K444K4332K  K44443322K  .K333222K.""",
        ".p..44..  .4pn.4p.  p.n.n.n.  .n.nn.np  ..n.nn..  ..3443..",
        ".V.....  VYV..V.  .V..VYV  .e...V.  .e.t.e.  3444433",
    ),
}

ICICLES = """2LWLL2LWL2.LL2  .LWl..LWl..Ll.  .LWl..LL...L..  .LL....L......
             ..L....L......  ..L...........  ..W..........."""
ROOTS = ".nb...nb..n.  .nb....n..n.  ..nb...n.n..  ..nb..n.....  ..n...n.....  .n..........  .n.........."
MOSS = "1221122211221  .21..232..21.  .2...23...3..  .3....2......  ......3......  ......4......"
HANGING = {
    "meadow": (ROOTS, MOSS, "nb..n  .n..n  .nb..  ..n..", "12211  .232.  ..2..  .32..  ..23.  ..2..  .pP..  .qp.."),
    "cave": (" ".join(reversed(STALAGMITE.split())), MOSS, "88776.8876  .8776..87.  .876...8..  ..87......  ..8.......",
             "1...1..1  1...1..1  1...4..1  1......1  1......3  3......4  4......."),
    "peak": (ICICLES, "2LWL2  .LWl.  .LWl.  .LL..  .LL..  ..L..  ..L..  ..L..  ..W..",
             "2LL2.2WL2  .Ll...Ll.  .L....L..", ROOTS),
}

VINE = "..1...  ..12..  ..1232  ...122  ...1..  .321..  2321..  .21..."
CHAIN = "..sz..  .s..z.  .s..z.  ..sz..  ..Ss..  ..sz..  ..sz..  ..zZ.."
LAMP = "..KK..  .KzzK.  KzzzzK  KYwYyK  KYwYyK  KyYyuK  KzzzzK  .KKKK."

ARROW = """
........KK.....
KKKKKKKKKNK....
KNNNNNNNNNNK...
KBwwwwwwwwBNK..
KBBBBBBBBBBbK..
KbbbbbbbbbbK...
KKKKKKKKKbK....
....KnnKKK.....
....KBbK.......
....KBbK.......
....KBbK.......
....KBbK......."""

FLAMES = (
    "..o... ..oo.. .oyo.. .oyyo. oyYYyo oywwyo .oYYo.",
    "...o.. ...o.. ..oyo. .oyyo. oyYYyo oyYwyo .oYYo.",
    ".o.... ...... ..oo.. .oyyo. oyYyyo oywYyo .oYYo.",
    "...... ..o... .ooo.. .oyyo. oyYYo. oywwyo .oYYo.",
)


def standing(theme):
    return [Canvas(16, 16).stand(drawn(thing, theme.inks)) for thing in STANDING[theme.name]]


def hanging(theme):
    """Four things, and then the middle and the end of a vine or chain."""
    link, end = (VINE, "..1... ..12.. ..23.. ..3...") if theme.name == "meadow" else (CHAIN, LAMP)
    pictures = [drawn(thing, theme.inks) for thing in (*HANGING[theme.name], f"{link} {link}", f"{link} {end}")]
    return [Canvas(16, 16).put(picture, 8 - picture.width // 2) for picture in pictures]


def fence(theme, left, right):
    inks = theme.inks | ({"N": theme.crust[4]} if theme is PEAK else {})
    tile = Canvas(16, 16)
    for x in range(0 if left else 8, 16 if right else 8):
        tile.put(drawn("n N b n . n B n", inks), x, 6)
    return tile.stand(drawn(".nn. nNNn nNBn" + " nBbn" * 10, inks))


def arrow():
    return Canvas(16, 16).stand(drawn(ARROW), 9)


def torch(frame):
    return Canvas(16, 16).put(drawn(FLAMES[frame]), 5,
                              0).stand(drawn("KsSszK .KzzK. .KbnK. .KbnK. KzszZK .KbnK. ..KK.."), lift=2)
