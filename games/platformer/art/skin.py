"""The GUI's nine-slice boxes, side by side in cells of 12 pixels, in the order that menus.cpp reads them."""

from canvas import Canvas, drawn, grid
from palette import INKS

SIZE = 12
SKIN_INKS = INKS | {"d": 0x2B2139, "D": 0x171120}


def nine_slice(corner, bottom=""):
    """Mirrors and stretches a top left corner. `bottom` is pairs of letters: what each is below the middle."""
    quarter = drawn(corner, {letter: letter for letter in SKIN_INKS})
    shaded = dict(zip(bottom[::2], bottom[1::2]))

    def paint(x, y):
        letter = quarter[min(x, SIZE - 1 - x, quarter.width - 1), min(y, SIZE - 1 - y, quarter.height - 1)]
        return letter and SKIN_INKS[shaded.get(letter, letter) if y >= SIZE // 2 else letter]

    return Canvas(SIZE, SIZE).fill(paint)


def plate(top, face, bottom):
    """A box with clipped corners, lit from above."""
    box = nine_slice(f".KK K{face}{face} K{face}{face}")
    return box.box(1, 1, SIZE - 2, 1, SKIN_INKS[top]).box(1, SIZE - 2, SIZE - 2, 1, SKIN_INKS[bottom])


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
