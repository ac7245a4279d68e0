"""The colours. Each ramp runs from dark to light, and from cool shadows to warm lights."""

from dataclasses import dataclass

INK = 0x14101F

# The letters that pictures are drawn in, a ramp to an entry.
RAMPS = {
    "K": (INK,),
    "cCwW": (0x8F7F7A, 0xCDBB9F, 0xFBF0D2, 0xFFFFFF),                         # bone
    "fF": (0xD98C6A, 0xFFCFA0),                                               # skin
    "QqpP": (0x5E1C3A, 0xA32A45, 0xE0454F, 0xFF8A70),                         # red
    "ro": (0xD9482B, 0xF58A2E),                                               # fire
    "AaUuyY": (0x3B2230, 0x663A30, 0x9C5F32, 0xD4923C, 0xFFC857, 0xFFF3A8),   # bronze and gold
    "nbBN": (0x3F2630, 0x654032, 0x93603C, 0xC08A52),                         # wood
    "DZzsS": (0x231D36, 0x363150, 0x565478, 0x8B8FB0, 0xCDD5E6),              # iron
    "EetT": (0x173F4A, 0x22787A, 0x3FBFA0, 0xA8FFE0),                         # verdigris
    "MmlL": (0x232A5C, 0x34509A, 0x4F8FDC, 0xA5DEFF),                         # blue
    "XxvV": (0x35215A, 0x6236A0, 0xA45EE0, 0xE5B0FF),                         # violet
    "hgG": (0x2F5A3C, 0x4F8442, 0x8AB552),                                    # moss
}
INKS = {letter: color for letters, colors in RAMPS.items() for letter, color in zip(letters, colors)}


def ramp(letters):
    return tuple(INKS[letter] for letter in letters)


def swapped(old, new):
    """The inks, with the letters of `old` drawing in the colours of `new`."""
    return INKS | dict(zip(old, ramp(new)))


@dataclass(frozen=True)
class Theme:
    name: str
    stone: tuple  # six, for walls
    floor: tuple  # the joints, and four for slabs
    water: tuple
    cloth: str  # four letters, for rugs and banners
    moss: float  # how much of the stone is overgrown

    @property
    def inks(self):
        """Adds 0 to 5 for the stone, and 6 to 9 for the cloth."""
        return INKS | dict(zip("0123456789", self.stone + ramp(self.cloth)))


CRYPT = Theme("crypt",
              stone=(0x1F1B33, 0x333152, 0x4A4C70, 0x626A8E, 0x8490AE, 0xB0BDD0),
              floor=(0x2C2B45, 0x393A56, 0x41445F, 0x484D69, 0x555C78),
              water=(0x1C2850, 0x24407A, 0x3868A8, 0x8CC4EC), cloth="QqpP", moss=0)
CISTERN = Theme("cistern",
                stone=(0x15202A, 0x243A40, 0x385654, 0x507468, 0x749680, 0xA6BE9E),
                floor=(0x232F36, 0x2F4043, 0x374A4A, 0x3E5350, 0x4C635A),
                water=(0x123844, 0x18585E, 0x2A8A80, 0x8CE6C4), cloth="MmlL", moss=0.5)
BELFRY = Theme("belfry",
               stone=(0x281828, 0x482C3A, 0x6C444A, 0x92625A, 0xBA8A70, 0xE0BA92),
               floor=(0x2C1F31, 0x3A2A3C, 0x443243, 0x543E4B, 0x634B55),
               water=(0x261C4A, 0x3A2C72, 0x5C48A4, 0xB8A0EC), cloth="EetT", moss=0)
THEMES = (CRYPT, CISTERN, BELFRY)
