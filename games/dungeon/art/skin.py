"""The GUI's nine-slice boxes, side by side in cells of 12 pixels, and the frame of the boss's health."""

from boxes import nine_slice, plate
from canvas import Canvas, drawn, grid
from palette import INKS


def skin():
    panel = nine_slice("""
        KKKKKK
        KYyKuu
        KytUaa
        KKUUKK
        KuaKDD
        KuaKDD""")
    button = plate("z", "Z", "D")
    hovered = plate("u", "a", "A")
    pressed = plate("K", "A", "a")
    field = nine_slice(".zz zKK zKK")
    fill = plate("T", "t", "e")
    thumb = plate("Y", "y", "u")
    focus = nine_slice("""
        KKKKK
        KYYyu
        KYK..
        Ky...
        Ku...""")
    return grid([panel, button, hovered, pressed, field, fill, thumb, focus], columns=8)


def boss_bar():
    bar = Canvas(168, 14).box(12, 2, 144, 10, lambda x, y: INKS["y" if y == 2 else "U"]).box(13, 3, 142, 8, INKS["K"])
    end = drawn("""
        .....yu....
        ...yYyuU...
        ..yYyyuuU..
        ..yYyyuuU..
        ..yKKyKKUuu
        ..yYTyTuUaa
        ..yYyyuuU..
        .yYyyyuuUU.
        yYyyyuuuuUU
        aUUUUUUUaaa
        ....zsZ....""")
    return bar.box(14, 4, 140, 6, INKS["D"]).put(end, 1, 1).put(end.mirrored(), 156, 1).outline()
