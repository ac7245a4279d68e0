"""The GUI's nine-slice boxes, side by side in cells of 12 pixels, in the order that menus.cpp reads them."""

from boxes import nine_slice, plate
from canvas import grid


def skin():
    panel = nine_slice("""
        .KKKKK
        KYyuNN
        Kyuubb
        KuuUKK
        KBbKdd
        KBbKdd""", bottom="Nn")
    button = plate("z", "Z", "d")
    hovered = plate("s", "z", "Z")
    pressed = plate("D", "d", "Z")
    field = nine_slice(".zz zDD zDD")
    fill = plate("T", "t", "e")
    thumb = plate("Y", "y", "u")
    focus = nine_slice("""
        .KKKK
        KYYYy
        KYy..
        KY...
        Ky...""", bottom="Yyyu")
    return grid([panel, button, hovered, pressed, field, fill, thumb, focus], columns=8)
