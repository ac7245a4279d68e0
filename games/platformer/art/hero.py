"""Wick, the fox. Each frame puts a tail, legs, body, head and arm together, and outlines them."""

from canvas import Canvas, drawn
from sheet import FEET, Sheet

EARS = {
    "up": """
        .n.......n....
        .nn.....nnn...
        .ocn....ron...
        .occo..rroo...""",
    "back": """
        ..............
        nn.....nn.....
        nocn...nron...
        .occo..rroo...""",
}

FACES = {
    "calm": """
        .ocoOOOOOOo...
        .ooOOOOOOOOo..
        .ooooKWoooKo..
        rooooKKoooKo..
        wrowwKKwooKwwZ
        .wwwPwwwwwwww.
        ..cwwwwwwwwc..""",
    "blink": """
        .ocoOOOOOOo...
        .ooOOOOOOOOo..
        .ooooooooooo..
        rooooooooooo..
        wrowKKKwooKwwZ
        .wwwPwwwwwwww.
        ..cwwwwwwwwc..""",
    "strain": """
        .ocoOOOOOOo...
        .ooOKOOOOOOo..
        .ooooKKoooKo..
        rooooKKoooKo..
        wrowwwwwoowwwZ
        .wwwPwwRRRwww.
        ..cwwwwwwwwc..""",
    "ouch": """
        .ocoOOOOOOo...
        .ooOOOOOOOOo..
        .oooKKooooKo..
        roooooKooKoo..
        wrowKKwwooKwwZ
        .wwwwwwqqwwww.
        ..cwwwwqpwwc..""",
    "glad": """
        .ocoOOOOOOo...
        .ooOOOOOOOOo..
        .ooooKooooKo..
        roooKoKooKoo..
        wrowwwwwoowwwZ
        .wwPPwwqqqwww.
        ..cwwwwwPwwc..""",
}

BODY = """
    etTTTTTt.
    .ettttte.
    .roowwwc.
    .roowwwc.
    .rooowwc.
    .rrooocr."""

# The near leg is lighter than the far one.
LEGS = {
    "stand": "....oo..rr..  ....bn..nn..  ....bbn.nnn.",
    "reach": "..rrr..ooob.  nnr......bbn  n...........",
    "plant": "..rrr.ooo...  .nn....bn...  .......bbn..",
    "pass": ".....oorrn..  ....bn..nn..  ....bbn.....",
    "reach far": "..ooo..rrrn.  bbo......nnn  b...........",
    "plant far": "..ooo.rrr...  .bb....nn...  .......nnn..",
    "pass far": ".....rroob..  ....nn..bn..  ....nnn.....",
    "tuck": "...oo...rrn.  ..bn.....nn.  ..b.........",
    "dangle": "...oo...rr..  ...bn....nn.  ...b......n.",
    "squat": "............  ............  ..bbbn..nnnn",
}

# With where each is from the body's corner.
ARMS = {
    "down": ("ro Ro bn", 2, 2),
    "back": ("..ro bnR. nn..", -1, 2),
    "forward": ("Rooobb .RRRnn", 3, 2),
    "out": ("bb... nnoo. ..rro", -3, 0),
    "push": ("Rooooooobb .RRRrrrrbn", 3, 1),
    "raised": ("......bb ......bn .....oo. ...ooor. ooorr...", 7, -2),
}

TAILS = {
    "up": """
        ..Y......
        .YY......
        .YwY.....
        yYwwY....
        yywwyO...
        OyyyOOo..
        oOyOooo..
        rooooooo.
        .rrooooor
        ..rrrrrr.""",
    "sway": """
        .........
        Y..Y.....
        .YYY.....
        yYwwY....
        yYwwyO...
        OyyyyOo..
        oOOyOoo..
        rooooooo.
        .rrooooor
        ..rrrrrr.""",
    "stream": """
        ...........
        Y..yyOOo...
        .YYwyyOOoo.
        ..YwwyOoooo
        ..yYyOooorr
        ....orrrr..""",
    "flutter": """
        ..Y........
        .YYYyyOo...
        ..YwwyOOoo.
        ..ywwyyOooo
        ...yyOooorr
        .....rrrr..""",
    "low": """
        ......ooo
        ...OOooor
        ..OyOoorr
        .yyyyOor.
        .YwwyOr..
        .YwYy....
        YY.......""",
}

SCARVES = {"fly": "TT... .tttt ...ee", "flap": "..... .TTtt tt.ee"}


def pose(legs="stand", arm="down", tail="up", face="calm", ears="up", scarf=None, sink=0, lift=0, lean=0, nod=0):
    """`sink` lowers all but the legs, and `lift` raises everything."""
    frame, top = Canvas(32, 32), 22 + sink - lift
    brush = drawn(TAILS[tail])
    frame.put(brush, 13 - brush.width, top + (8 if tail == "low" else 6) - brush.height)
    frame.put(drawn(LEGS[legs]), 9, 28 - lift)
    frame.put(drawn(BODY), 12, top)
    if scarf:
        frame.put(drawn(SCARVES[scarf]), 7, top - 1)
    frame.put(drawn(EARS[ears] + FACES[face]), 10 + lean, top - 11 + nod)
    limb, x, y = ARMS[arm]
    return frame.put(drawn(limb), 12 + x, top + y).outline()


def hero():
    idle = [pose(tail=("up", "sway")[frame % 2], sink=frame // 2 % 2, face="blink" if frame == 11 else "calm")
            for frame in range(12)]
    run = [pose(legs + side, arm, ("stream", "flutter")[frame % 2], ears="back" if lift else "up",
                scarf=("fly", "flap")[frame % 2], lift=lift, sink=legs == "plant", lean=1)
           for frame, (side, legs, arm, lift) in enumerate((
               ("", "reach", "back", 2), ("", "plant", "back", 0), ("", "pass", "down", 0),
               (" far", "reach", "forward", 2), (" far", "plant", "forward", 0), (" far", "pass", "down", 0)))]
    # He stands back, so that his paws meet what his collider touches.
    push = [Canvas(32, 32).put(pose(legs, "push", tail, "strain", "back", sink=sink), -3)
            for legs, tail, sink in (("plant", "up", 1), ("pass", "sway", 0), ("plant far", "up", 1),
                                     ("pass far", "sway", 0))]
    cheer = [pose(face="glad", sink=1), pose("tuck", "raised", "sway", "glad", "back", lift=3),
             pose("dangle", "raised", "low", "glad", lift=5), pose("dangle", "raised", "sway", "glad", lift=3)]
    return (Sheet(FEET)
            .clip("idle", idle, 0.2)
            .clip("run", run, 0.075, events={1: "step", 4: "step"})
            .clip("jump", [pose("dangle", "back", "low", ears="back", lift=1),
                           pose("tuck", "forward", "low", ears="back", scarf="flap", lift=1)], 0.08, once=True)
            .clip("fall", [pose("dangle", "out", tail, scarf=scarf, lift=1)
                           for tail, scarf in (("up", "fly"), ("sway", "flap"))])
            .clip("land", [pose("squat", "out", "stream", "blink", "back", sink=2, nod=1), pose(sink=1)], 0.06,
                  once=True)
            .clip("push", push, 0.16)
            .clip("hurt", [pose("reach", "out", tail, "ouch", "back", lean=-1, lift=1)
                           for tail in ("stream", "flutter")])
            .clip("cheer", cheer, 0.13))
