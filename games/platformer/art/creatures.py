"""The enemies, which face right."""

from canvas import Canvas, drawn
from sheet import CENTRE, FEET, Sheet

BEETLE = """
    ................c
    ....pppppp.....cw
    ..ppPPPPpppp...w.
    .pPPwwPPpKKpq.cw.
    .pPPwPpppKKqKzzz.
    ppKKPppppppKzsssz
    ppKKpppKKpqKzWWKz
    qppppppKKqqKzWWKz
    qqqpppqqqqqKzzzzz
    .qqqqqqqqqqKZZZZ."""
BEETLE_LEGS = ("..z...z...z.... .zz..zz..zz....", "...z...z...z... ...zz..z...zz..",
               "....z...z...z.. ....zz..zz..zz.", "...z...z...z... ...z...zz..z...")
FLAT_BEETLE = """
    ....ppPPPPppp....cw
    .ppPPwwPpKKppqKzsz.
    ppKKppppppppqqKWzWz
    qqqqqqqqqqqqqqKZZZZ"""

FROG_HEAD = """
    ......LLL..LLL..
    .....LYYKLLYYKl.
    .....LYYKllYYKl.
    ...LLlllllllllll
    ..LLllllllllllll
    .LLylllKKKKKKKKK"""
FROG_BODIES = {
    "sit": ".Lllllylcwwwwwc. llmmmlllcwwwwc.. lmLLlmlllcwwcl.. lmlllmmlmcccml.. .mmllllmll..mll.",
    "puff": ".Lllllycwwwwwwww llmmmllcwwwwwwwc lmLLlmllcwwwwcc. lmlllmmlmcccml.. .mmllllmll..mll.",
    "crouch": "llmmmlylcwwwwwc. lmLLlmmlmcccml.. mmmllllmll..mll.",
    "jump": """.Lllllylcwwwwwc. .llyllllcwwwwll. .lllllmllwwc..ll .mlllmccll...... .mllm.mm........ .llm..mm........
               .lm..mm......... ll...m.......... l...............""",
    "fall": ".Lllllylcwwwwwc. llmmmlllcwwwwcl. mLLllmlllcwwc.ll mllmmmccllcc...l .ll......ll..... .lll......l.....",
}
FLAT_FROG = ".......LLL..LLL... ...LLLLKKKllKKKll. .LLlylllllllllllll llmmllllcwwwPPwwc. mllllmmmmccccccmll"

BAT = """
    .P......P.
    .Pp....pP.
    .pPppppPp.
    .pPPPPppp.
    ppYYppYYpq
    ppYKppYKpq
    qppppppppq
    .qpWqqWpq.
    ..qqqqqq..
    ...x..x..."""
# The right wing, with how far below the ears its top is.
WINGS = (
    ("...VV. ..VVvV .VVvvv .Vvxvv Vvxvx. Vxvx.. vxx... x.....", -2),
    ("..VVV.. .VvvvVV Vvxvxvv vxvvxv. xx.x...", 2),
    ("VV.... vvVV.. xvvvV. xvxvvV .xvxvv .x.xvv ....xv .....v", 4),
    ("VVVV... vvvvVV. xvxvvvV .x.xvxv ......v", 4),
)

BURR = """
    .......w........
    ...w...wc...w...
    ...wc.cwc..wc...
    ....cGGGGgwc....
    ww.gGGHHGGgg..w.
    .wcGGHGgbbbbgwc.
    ..gGGGgKKbbbKK..
    ..gGGgbWKKbKKW..
    wwcgGgbWWKbKWWcw
    ..hgggbBBBBBBn..
    ..whgghbBKKBnh..
    .wc.hhhhnnnnh..."""
BURR_FEET = ("....nn....nn.... ...bbn....nbb...", ".....nn..nbb.... .....bbn........",
             "......nnnn...... .....nnbbb......", "....bbn..nn..... .........nbb....")


def on_feet(text, lift=0):
    return Canvas(24, 24).stand(drawn(text).outlined(), lift=lift)


def flash(frame):
    return frame.recolored(lambda color: 0xFFFFFF)


def walker():
    walk = [on_feet(BEETLE_LEGS[frame]).put(drawn(BEETLE).outlined(), 3, 10 + frame % 2) for frame in range(4)]
    flat = on_feet(FLAT_BEETLE)
    return Sheet(FEET).clip("walk", walk, 0.12).clip("defeat", [flash(flat), flat], [0.06, 0.35], once=True)


def hopper():
    frog = {name: on_feet(f"{FROG_HEAD} {body}") for name, body in FROG_BODIES.items()}
    flat = on_feet(FLAT_FROG)
    return (Sheet(FEET).clip("idle", [frog["sit"], frog["puff"]], [0.4, 0.25])
            .clip("crouch", [frog["crouch"]], 0.2, once=True)
            .clip("jump", [frog["jump"]]).clip("fall", [frog["fall"]])
            .clip("defeat", [flash(flat), flat], [0.06, 0.35], once=True))


def bat(wing, rise, body=BAT):
    text, down = WINGS[wing]
    right = Canvas(24, 24).put(drawn(text), 16, 7 + down - rise)
    return right.put(right.mirrored()).put(drawn(body), 7, 7 - rise).outline()


def flyer():
    stunned = bat(2, 0, BAT.replace("YY", "pp").replace("YK", "KK")).upside_down()
    return (Sheet(CENTRE).clip("fly", [bat(wing, rise) for wing, rise in enumerate((-1, 0, 1, 0))], 0.09)
            .clip("defeat", [flash(stunned), stunned], [0.06, 0.35], once=True))


def spiker():
    walk = [on_feet(BURR_FEET[frame]).put(drawn(BURR).outlined(), 3, 9 - frame % 2) for frame in range(4)]
    toppled = Canvas(24, 24).stand(drawn(BURR.replace("W", "b") + " " + BURR_FEET[0]).outlined().upside_down())
    return Sheet(FEET).clip("walk", walk, 0.13).clip("defeat", [flash(toppled), toppled], [0.06, 0.35], once=True)
