"""The colours. Each ramp runs from dark to light, and from cool shadows to warm lights."""

from dataclasses import dataclass

INK = 0x231A2E

# The letters that pictures are drawn in, a ramp to an entry.
RAMPS = {
    "K": (INK,),
    "cwW": (0xE3C39D, 0xFFF4D6, 0xFFFFFF),                    # cream
    "RroO": (0x7D2F33, 0xC24E2B, 0xF0802F, 0xFFA94D),         # fox
    "UuyY": (0x9A5426, 0xD98A2B, 0xFFC94A, 0xFFF08C),         # gold
    "nbBN": (0x5C3A36, 0x8A5A3C, 0xB9834F, 0xE0B374),         # wood
    "ZzsS": (0x3A2F4F, 0x575273, 0x8B8AA8, 0xC5C6DC),         # iron
    "Dd": (0x171120, 0x2B2139),                               # the GUI's shade
    "qpP": (0x9C2A52, 0xE0485A, 0xFF8F8A),                    # red
    "hgGH": (0x2F7A45, 0x55A847, 0x8FD152, 0xD0EE7C),         # green
    "etT": (0x1E6A78, 0x2FA8A0, 0x6FDCC0),                    # teal
    "mlL": (0x34549F, 0x4A90E0, 0x9ADCFF),                    # blue
    "xvV": (0x553A8A, 0x8A5CC0, 0xC08FE8),                    # violet
}
INKS = {letter: color for letters, colors in RAMPS.items() for letter, color in zip(letters, colors)}


def ramp(letters):
    return tuple(INKS[letter] for letter in letters)


@dataclass(frozen=True)
class Theme:
    name: str
    crust: tuple  # grass, moss or snow
    rock: tuple  # the outline, the depths, and four for stones
    wall: tuple
    liquid: tuple
    stones: tuple  # the centres of the stones in a tile

    @property
    def inks(self):
        """Adds 0 to 4 for the crust, and 5 to 9 for the rock."""
        return INKS | dict(zip("0123456789", self.crust + self.rock[1:]))


MEADOW = Theme("meadow",
               crust=(0x1F4A3C, 0x2F7A45, 0x55A847, 0x8FD152, 0xD0EE7C),
               rock=(0x2E1F2E, 0x4A2F38, 0x5F3B3C, 0x80503F, 0xA56E48, 0xC9955C),
               wall=(0x2B2233, 0x352838, 0x40303E, 0x4B3942),
               liquid=(0x2F69B3, 0x3F8BD4, 0x7CC8F0, 0xE6FAFF),
               stones=((2, 2), (10, 1), (6, 8), (14, 7), (2, 12), (10, 13)))
CAVE = Theme("cave",
             crust=(0x143544, 0x1D6468, 0x2A9A8A, 0x5FD4AC, 0xB8F5D0),
             rock=(0x120F22, 0x211B38, 0x302950, 0x483E70, 0x665A92, 0x8E80B6),
             wall=(0x14162B, 0x1A1E37, 0x212743, 0x29314F),
             liquid=(0xC2382B, 0xF0692A, 0xFFB23E, 0xFFF08C),
             stones=((3, 1), (12, 4), (5, 9), (13, 12)))
PEAK = Theme("peak",
             crust=(0x4F4A86, 0x8F92CC, 0xC3C6EE, 0xEEEAFC, 0xFFFAF2),
             rock=(0x1D1830, 0x2D2542, 0x3F3356, 0x59486A, 0x7D627F, 0xAB8797),
             wall=(0x262343, 0x2F2C50, 0x39365D, 0x45426B),
             liquid=(0x33478F, 0x4670B8, 0x8FC4EE, 0xEEF6FF),
             stones=((1, 3), (9, 2), (5, 8), (13, 9), (6, 14)))
THEMES = (MEADOW, CAVE, PEAK)
