"""Nine-slice boxes for a GUI's skin."""

from canvas import Canvas, drawn
from palette import INKS

SIZE = 12


def nine_slice(corner, bottom=""):
    """Mirrors and stretches a top left corner. `bottom` is pairs of letters: what each is below the middle."""
    quarter = drawn(corner, {letter: letter for letter in INKS})
    shaded = dict(zip(bottom[::2], bottom[1::2]))

    def paint(x, y):
        letter = quarter[min(x, SIZE - 1 - x, quarter.width - 1), min(y, SIZE - 1 - y, quarter.height - 1)]
        return letter and INKS[shaded.get(letter, letter) if y >= SIZE // 2 else letter]

    return Canvas(SIZE, SIZE).fill(paint)


def plate(top, face, bottom):
    """A box with clipped corners, lit from above."""
    box = nine_slice(f".KK K{face}{face} K{face}{face}")
    return box.box(1, 1, SIZE - 2, 1, INKS[top]).box(1, SIZE - 2, SIZE - 2, 1, INKS[bottom])
