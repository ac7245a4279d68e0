"""The hero, whose hood and cloak are in each player's colour."""

from canvas import Canvas, drawn
from figure import Figure, bow, sword
from palette import swapped
from sheet import Sheet

SIZE = (32, 32)
CLOAKS = {"hero": "QqpP", "hero_2": "EetT", "hero_3": "auyY", "hero_4": "MmlL",
          "hero_5": "XxvV", "hero_6": "EhgG", "hero_7": "zsSW", "hero_8": "Qroy"}

HEAD = """
    .....pPPPp....
    ..qppPPPPPpp..
    .qppppPpppppp.
    qq.qppqQQQQQp.
    q.qppqQbBBbbQ.
    ..qppQbFFFFFb.
    ..qppQFFKFFKF.
    ..qqpQFFKFFKF.
    ...qqqfFFFFf..
    ....Qqqqqqq..."""
HEAD_BEHIND = """
    .....pPPPp....
    ...ppPPPPPpp..
    ..qppPPpppppp.
    ..qpppppppppp.
    ..qppqppppppQ.
    ..qpqPpqppppQ.
    ..qqqpqpppppf.
    ..qqpqqppppqf.
    ...qqQqqqqqq..
    ....QQQQQQQ..."""
BODY = """
    ...qppppqq..
    ..qpPppyppq.
    .qppqwwwCqq.
    .qppQCwwCQ..
    qqpqQbbybQ..
    QqqQ.CCCc..."""
BODY_BEHIND = """
    ...qqqqqqq..
    ..qpPpppBbq.
    .qppppBBbpq.
    .qpppBbpppq.
    qqpqbbpqpqq.
    QqqQqqqQqqQ."""
BALL = """
    ...pPPPp...
    .ppPPPPppp.
    .pPPpppppq.
    pppppqqQQbb
    qpppqQbFFFb
    qpppqQFKFK.
    qqppqQfFFf.
    qqqpqqwCbB.
    .qqqqQCbBB.
    .QqqqQnbb..
    ...QQQ....."""
FALLEN = """
    ..pPPp..........
    .pPPppp.pPPpp...
    qppppqqpppppppq.
    qpqQQQqqppqppqbB
    qqQFfFQqqqQqqQbB
    .qQfffFfQQQQQ.nb"""


def hero(cloak):
    inks = swapped("QqpP", cloak)
    sheet = Sheet([0.5, 30 / 32])
    ready = [(sword(-50), 5, -5)]
    ball = drawn(BALL, inks).outlined()
    lying = lambda lift: Canvas(*SIZE).stand(drawn(FALLEN, inks).outlined(), lift=lift)
    for head, body in ((HEAD, BODY), (HEAD_BEHIND, BODY_BEHIND)):
        figure = Figure(SIZE, drawn(head, inks), drawn(body, inks), "bnBb", head is HEAD_BEHIND)
        pose, up = figure.pose, figure.suffix()
        roll = [ball, ball.turned(), ball.turned().turned(), ball.turned().turned().turned()]
        sheet.clip("idle" + up, figure.idle(ready), 0.18)
        sheet.clip("run" + up, figure.stride(1, [(sword(-35), 5, -5)]), 0.08, events={1: "step", 4: "step"})
        sheet.clip("slash" + up, [pose("wide", -1, tools=[(sword(-90), 6, -10)]),
                                  pose("wide", 2, 1, tools=[(sword(0), 5, -7)]),
                                  pose("wide", 2, 2, tools=[(sword(20), 5, -6)]),
                                  pose("stand", 1, 1, tools=[(sword(0), 4, -4)])], 0.06, once=True)
        sheet.clip("shoot" + up, [pose("wide", -1, tools=[(bow(4, "S"), 8, -7)]),
                                  pose("wide", 1, tools=[(bow(), 9, -7)]),
                                  pose("wide", tools=[(bow(), 8, -7)])], 0.08, once=True)
        sheet.clip("dodge" + up, [pose("reach", 3, 3)] + [Canvas(*SIZE).stand(turn, lift=lift) for turn, lift in
                                                         zip(roll[1:] + roll[:1], (2, 3, 1, 0))] + [pose("wide", 1, 3)],
                   0.05, once=True)
        sheet.clip("hurt" + up, figure.hurt(ready), 0.1, once=True)
        sheet.clip("fall" + up, [*figure.hurt(ready), pose("wide", -3, 4), lying(2), lying(0)], 0.12, once=True)
        sheet.clip("cheer" + up, [pose(legs, lift=lift, tools=[(sword(-90), 7, -13)])
                                  for legs, lift in (("wide", 0), ("stand", 2), ("stand", 3), ("stand", 1))], 0.13)
    return sheet
