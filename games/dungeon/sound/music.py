"""Each piece returns a left and a right signal that loop. MUSIC gives its mean level in decibels."""

from functools import cache

from band import accompany, flute, harp, marimba, music_box, percussion, sustain, walk
from bells import church_bell
from foley import rustle, thud
from loop import Loop
from synth import *

CHORDS = {
    "Dm": "D2 A3 D4 F4", "Bb": "Bb1 Bb3 D4 F4", "Gm": "G2 G3 Bb3 D4", "A": "A1 A3 C#4 E4", "F": "F2 A3 C4 F4",
    "C": "C2 G3 C4 E4", "Eb": "Eb2 G3 Bb3 Eb4",
}


@cache
def horn(pitch, seconds):
    pair = mix(tone(saw, pitch * 0.997, seconds), tone(saw, pitch * 1.003, seconds, 0.3))
    return shaped(lowpass(pair, glide(1.5 * pitch, 4 * pitch, 0.08)), 2.5, attack=0.015, release=0.05)


def toll(loop, bars, gain):
    for bar in bars:
        loop.put_with_echo(church_bell(hertz("D3"), 3.5), bar, 0, gain)


def drum(loop, pattern, gain):
    skin = mix(thud(150, 62, 0.3), scaled(rustle(150, 900, 0.08), 0.8))
    for bar in range(len(loop.bars)):
        loop.beat(skin, bar, pattern, gain)


def title():
    loop = Loop(76, "Dm Bb F C Dm Bb Gm A", CHORDS)
    sustain(loop, 0.045)
    walk(loop, "1.......1.......", 8, 0.14)
    accompany(loop, harp, "0.1.2.3.4.3.2.1.", 0.1)
    toll(loop, (0, 4), 0.07)
    loop.melody(music_box, 0, """D5:4 A5:4 G5:2 F5:2 E5:4 | F5:6 D5:10 | C5:4 F5:4 A5:4 C6:4 | G5:12 E5:4 |
                                 D5:4 A5:4 G5:2 F5:2 A5:4 | D6:6 Bb5:10 | Bb5:4 A5:2 G5:6 D5:4 | E5:8 C#5:8""", 0.17)
    return loop.sides


def halls():
    """On tiptoe, and then the title's tune."""
    loop = Loop(96, "Dm Dm Eb Dm Gm Dm Eb A  Dm Bb F C Gm Dm Eb A", CHORDS)
    sustain(loop, 0.03)
    walk(loop, "1..1....5..1....", 2, 0.24)
    accompany(loop, marimba, "..0...1...2..1..", 0.1)
    drum(loop, "x..o............", 0.15)
    percussion(loop, ("", "............o...", "....o..o....o.o."), 0.14)
    toll(loop, (0, 8), 0.05)
    loop.melody(music_box, 0, """-:8 A4:3 D5:3 E5:2 | F5:6 E5:2 D5:8 | -:8 G5:3 Eb5:3 Bb4:2 | A4:16 |
                                 -:8 G5:3 A5:3 Bb5:2 | A5:6 F5:2 D5:8 | Eb5:6 G5:6 Bb5:4 | A5:8 E5:4 C#5:4""", 0.12)
    loop.melody(flute, 8, """D5:4 A5:4 G5:2 F5:2 E5:4 | F5:6 D5:6 -:4 | C5:4 F5:4 A5:6 F5:2 | G5:8 E5:4 -:4 |
                             D5:4 G5:4 Bb5:6 G5:2 | A5:6 F5:2 D5:8 | Eb5:6 G5:2 Bb4:8 | C#5:8 -:8""", 0.07)
    return loop.sides


def boss():
    loop = Loop(148, "Dm Dm Eb Dm Dm Bb Gm A  Dm Bb F C Gm Eb A A", CHORDS)
    sustain(loop, 0.03)
    walk(loop, "1.11.18.1.11.58.", 1.2, 0.28)
    accompany(loop, harp, "0120120132132121", 0.065)
    drum(loop, "x..x..x.x..o..xo", 0.2)
    percussion(loop, ("", "....x.......x..o", "x.oox.oox.oox.oo"), 0.24)
    toll(loop, (0, 4, 8), 0.075)
    loop.melody(horn, 0, """D4:3 D4:3 A4:6 G4:2 F4:2 | E4:3 F4:3 D4:6 -:4 | Eb4:3 Eb4:3 Bb4:6 G4:4 | A4:12 -:4 |
                            D4:3 D4:3 A4:6 C5:4 | D5:6 Bb4:6 F4:4 | G4:3 A4:3 Bb4:6 G4:4 | A4:6 E4:6 C#4:4 |
                            D5:4 A5:4 G5:2 F5:2 E5:4 | F5:6 D5:6 Bb4:4 | C5:4 F5:4 A5:6 F5:2 | G5:6 E5:6 C5:4 |
                            D5:3 G5:3 Bb5:6 G5:4 | G5:6 Eb5:6 Bb4:4 | A4:3 C#5:3 E5:6 G5:4 | A5:6 E5:2 C#5:4 A4:4""",
                0.095)
    return loop.sides


MUSIC = {title: -25, halls: -26, boss: -23}
