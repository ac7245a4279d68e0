"""The barrow's guards and archers, and its beetles. A wind-up turns eyes and weapon red."""

from dataclasses import replace

from canvas import Canvas, drawn
from figure import Figure, axe, bow
from palette import INKS, swapped
from sheet import CENTRE, Sheet

ANGRY = swapped("Tt", "Pp")

GUARD_HEAD = """
    C............C
    wC...sSSs...Cw
    wC.ssSSSSsz.Cw
    .wCsSSsssszCw.
    ..zsssssssszz.
    ..ZuuyyuuuuUZ.
    ..zCwKKKwKKK..
    ..zCwKTtwKTt..
    ..ZcCwwwKwwC..
    ....cCwwwwC...
    .....wKwKwK..."""
GUARD_HEAD_BEHIND = """
    C............C
    wC...sSSs...Cw
    wC.ssSSSSsz.Cw
    .wCsSSsssszCw.
    ..zsssssssszz.
    ..ZuuyyuuuuUZ.
    ..zszszszszC..
    ..zzszszszZC..
    ..ZzZzZzZzZc..
    ....cCCCCc....
    .....cCCc....."""
GUARD_BODY = """
    .sSsZZZZZsSs
    sSSszCwCzsSs
    zsszKwKwKzsz
    .CK.CwCwC.C.
    ...nbbuybn..
    ...mlmMmlm..
    ...M.m..m..."""
GUARD_BODY_BEHIND = """
    .sSsMMMMMsSs
    sSSsmllmmsSs
    zszmlmmmmMsz
    .CMmlmMmmMC.
    ..MmmmMmmM..
    ..MmMmMmMM..
    ..M..M..M..."""
SHIELD = """
    ..sSSs..
    .smllms.
    smlmmmMz
    smmyumMz
    smmuUmMz
    zmmmmMMz
    .zMMMMz.
    ..zzzz.."""
ARCHER_HEAD = """
    ..xv........
    .xxvvvx.....
    ...xvVvvx...
    ..xvVvvvvx..
    .xvvvxXXXxx.
    .xvvxXCwwCX.
    .xvvXCKKwKK.
    .xxvXwKTwKT.
    .XxxXCwwKwC.
    ..XxxXwKwK.."""
ARCHER_HEAD_BEHIND = """
    ..xv........
    .xxvvvx.....
    ...xvVvvx...
    ..xvVvvvvx..
    .xvvvvvvvvx.
    .xvvvvvvvxX.
    .xvvvvvvvxC.
    .xxvvvvvxxc.
    .XxxxxxxxX..
    ..XXXXXXX..."""
ARCHER_BODY = """
    w.w.........
    pwpxxxxxx...
    .bxvvxvvxx..
    .bxvXCwCXx..
    .bxxXKwKX...
    ..xxbbubb...
    .XxX.xX.x..."""
ARCHER_BODY_BEHIND = """
    ..w.w.......
    ..pwpxxxx...
    ..xBbvvvxx..
    ..xvBbvvxx..
    ..xvxBbxvx..
    ..xxxxxxxx..
    .XxX.xX.xX.."""
BONES = """
    .......C..........
    ..Cw..wKwC...C....
    wC..CwCwKwCwC..Cw.
    .cCwc.cCCc..cwC..c"""


def collapse(figure, tools):
    """The bones fall in a heap, and the skull bounces on them."""
    heap, skull = drawn(BONES).outlined(), figure.head.recolored(lambda color: INKS["K"] if color in (
        INKS["T"], INKS["t"]) else color).outlined()
    return [*figure.hurt(tools), *(Canvas(*figure.size).stand(heap).stand(skull, figure.size[0] // 2 - back, lift)
                                   for back, lift in ((1, 7), (2, 2), (4, 3), (5, 0)))]


def guard():
    sheet, shield = Sheet([0.5, 38 / 40]), drawn(SHIELD).outlined()
    for head, body in ((GUARD_HEAD, GUARD_BODY), (GUARD_HEAD_BEHIND, GUARD_BODY_BEHIND)):
        calm = Figure((48, 40), drawn(head), drawn(body), "wCCc", head is GUARD_HEAD_BEHIND)
        angry, up = replace(calm, head=drawn(head, ANGRY)), calm.suffix()
        ready = [(axe(-90), 8, -4), (shield, -6, -5)]
        sheet.clip("idle" + up, calm.idle(ready), 0.24)
        sheet.clip("walk" + up, calm.stride(0, ready), 0.13)
        sheet.clip("run" + up, angry.stride(2, [(axe(-65), 8, -6), (shield, -4, -6)]), 0.08)
        raised = ((-1, 0, -105, "S", -9, -11), (-2, 1, -120, "P", -8, -14), (-3, 2, -150, "p", -8, -15))
        swung = ((2, 0, -65, 8, -13), (4, 2, 0, 8, -8), (4, 3, 0, 8, -7), (2, 1, -30, 7, -5))
        sheet.clip("windup" + up, [angry.pose("wide", lean, sink, tools=[(axe(degrees, edge), x, y), (shield, 4, -6)])
                                   for lean, sink, degrees, edge, x, y in raised], 0.09, once=True)
        sheet.clip("attack" + up, [angry.pose("wide", lean, sink, tools=[(axe(degrees, "W"), x, y), (shield, -5, -6)])
                                   for lean, sink, degrees, x, y in swung], 0.07, once=True)
        sheet.clip("hurt" + up, angry.hurt(ready), 0.1, once=True)
        sheet.clip("fall" + up, collapse(calm, ready), 0.08, once=True)
    return sheet


def archer():
    sheet = Sheet([0.5, 30 / 32])
    for head, body in ((ARCHER_HEAD, ARCHER_BODY), (ARCHER_HEAD_BEHIND, ARCHER_BODY_BEHIND)):
        calm = Figure((32, 32), drawn(head), drawn(body), "wCCc", head is ARCHER_HEAD_BEHIND)
        angry, up = replace(calm, head=drawn(head, ANGRY)), calm.suffix()
        ready = [(bow(), 6, -7)]
        sheet.clip("idle" + up, calm.idle(ready), 0.24)
        sheet.clip("walk" + up, calm.stride(0, ready), 0.13)
        sheet.clip("run" + up, angry.stride(1, ready), 0.08)
        sheet.clip("windup" + up, [angry.pose("wide", -pull // 2, pull // 3, tools=[(bow(pull, tip), 8, -8)])
                                   for pull, tip in ((1, "S"), (3, "P"), (4, "p"))], 0.12, once=True)
        sheet.clip("attack" + up, [angry.pose("wide", lean, tools=[(bow(), 8 + lean, -8)]) for lean in (2, 1, 0)], 0.07,
                   once=True)
        sheet.clip("hurt" + up, angry.hurt(ready), 0.1, once=True)
        sheet.clip("fall" + up, collapse(calm, ready), 0.08, once=True)
    return sheet


def beetle():
    """A bright shell in a dark rim, so that each stands out of a crowd, and in a colour that no hero wears."""
    shell = drawn(".vVVv.. xvvvvXY XXXXXx. xvVvxXY .xxxx..").outlined()

    def crawling(legs):
        picture = Canvas(10, 10).put(shell, 0, 1)
        for x in legs:
            picture[x, 0] = picture[7 - x, 8] = INKS["K"]
        return picture

    splats = ("..w..w.. .wYYYw.. wYWWWYw. .YWWWY.w w.YYYw.. ..w..w..",
              ".V....V. ...vv... V.vxxv.. ..vxv..V .V...... ....V...",
              "v......v ........ ...xx... ..x..... ........ .v....v.")
    return (Sheet(CENTRE).clip("crawl", [crawling((2, 4)), crawling((3, 5))], 0.08)
            .clip("squash", [Canvas(10, 10).centre(drawn(splat)) for splat in splats], 0.07, once=True))
