"""Each piece returns a left and a right signal that loop. MUSIC gives its mean level in decibels."""

from band import accompany, flute, harp, marimba, music_box, percussion, sustain, walk
from loop import Loop
from synth import *

CHORDS = {
    "C": "C2 G3 C4 E4", "Dm": "D2 A3 D4 F4", "Em": "E2 G3 B3 E4", "F": "F2 A3 C4 F4", "G": "G2 G3 B3 D4",
    "Am": "A2 A3 C4 E4", "Bb": "Bb1 Bb3 D4 F4", "Gm": "G2 G3 Bb3 D4", "A": "A2 A3 C#4 E4", "E": "E2 G#3 B3 E4",
}


def title():
    """The meadow's tune, as a lullaby."""
    loop = Loop(88, "C Am F G C Am F G", CHORDS)
    sustain(loop, 0.04)
    walk(loop, "1.......5.......", 7, 0.16)
    accompany(loop, harp, "0.1.2.3.4.3.2.1.", 0.11)
    loop.melody(music_box, 0, """E5:4 G5:2 C6:6 G5:4 | A5:4 G5:2 E5:6 C5:4 | F5:4 A5:2 C6:6 A5:4 | G5:12 D5:4 |
                                 E5:4 G5:2 C6:6 D6:4 | E6:6 C6:2 A5:8 | A5:4 C6:4 F5:4 A5:4 | G5:8 D5:8""", 0.17)
    return loop.sides


def meadow():
    loop = Loop(126, "C Am F G C Am G C  F G Em Am F C Dm G", CHORDS)
    walk(loop, "1...5..51...5...", 1.8, 0.3)
    accompany(loop, marimba, "..1...2...1..02.", 0.12)
    accompany(loop, harp, "..2...3...2...4.", 0.08)
    percussion(loop, ("x.......x.o.....", "....x.......x...", "o.x.o.x.o.x.o.xo"), 0.2)
    loop.melody(flute, 0, """E5:3 G5:1 -:2 C6:4 G5:2 E5:2 G5:2 | A5:3 G5:1 -:2 E5:4 -:2 C5:2 E5:2 |
                             F5:3 A5:1 -:2 C6:4 A5:2 F5:2 A5:2 | G5:6 F5:1 E5:1 D5:4 -:4 |
                             E5:3 G5:1 -:2 C6:4 G5:2 C6:2 D6:2 | E6:3 C6:1 -:2 A5:4 -:2 G5:2 A5:2 |
                             B5:3 G5:1 -:2 D5:2 F5:2 E5:2 D5:4 | C5:8 -:4 D5:2 E5:2 |
                             F5:6 A5:2 C5:4 F5:4 | D5:6 G5:2 B4:4 D5:4 | E5:4 G5:4 B5:4 G5:4 | A5:10 -:2 A5:2 B5:2 |
                             C6:6 A5:2 F5:4 A5:4 | G5:6 E5:2 C5:4 E5:4 |
                             F5:2 E5:2 D5:2 F5:2 A5:4 F5:4 | G5:6 -:2 B4:2 C5:2 D5:4""", 0.11)
    return loop.sides


def cave():
    loop = Loop(100, "Dm Dm Bb A Dm F Gm A  Bb Gm A A", CHORDS)
    sustain(loop, 0.035)
    walk(loop, "1.....1...5.....", 3, 0.26)
    accompany(loop, marimba, "0..2..1.0..2..3.", 0.11)
    percussion(loop, ("x.....o.........", "............o...", "..o.....o.o...o."), 0.17)
    drip = shaped(tone(sine, glide(900, 2100, 0.05), 0.07), 0.06)
    for bar in range(1, len(loop.bars), 2):
        loop.put_with_echo(drip, bar, 7 + bar % 3 * 2, 0.05, 0.6 if bar % 4 == 1 else -0.6)
    loop.melody(music_box, 0, """D5:3 F5:3 A5:10 | G5:3 F5:3 E5:2 F5:8 | D5:3 F5:3 Bb5:6 A5:4 | E5:12 C#5:4 |
                                 D5:3 F5:3 A5:6 D6:4 | C6:6 A5:10 | Bb5:3 A5:3 G5:6 D5:4 | E5:8 A5:8 |
                                 F5:6 D6:6 Bb5:4 | G5:6 Bb5:6 D5:4 | C#5:3 E5:3 A5:6 G5:4 | E5:16""", 0.14)
    return loop.sides


def peak():
    loop = Loop(116, "Am F C G Am F G E  F G C Am F Dm E E", CHORDS)
    sustain(loop, 0.04)
    walk(loop, "1..1..8.1..1..5.", 1.9, 0.26)
    accompany(loop, harp, "0.1.2.3.4.3.2.1.", 0.075, octave=2)
    percussion(loop, ("x.....x.x.......", "....x.......x..o", "x.oox.oox.oox.oo"), 0.18)
    loop.melody(flute, 0, """A4:4 C5:2 E5:10 | F5:4 E5:2 C5:6 A4:4 | G4:4 C5:2 E5:6 G5:4 | D5:12 -:4 |
                             A4:4 C5:2 E5:6 A5:4 | A5:4 G5:2 F5:6 C5:4 | D5:4 G5:4 B5:4 G5:4 | G#5:8 E5:4 -:4""", 0.11)
    summit = """A5:4 G5:2 A5:6 C6:4 | B5:4 A5:2 G5:6 D5:4 | E5:4 G5:2 C6:6 D6:4 | E6:6 C6:2 A5:8 |
                C6:6 A5:6 F5:4 | D5:4 F5:4 A5:8 | G#5:6 B5:6 G#5:4 | E5:8 B4:4 -:4"""
    loop.melody(flute, 8, summit, 0.095)
    loop.melody(music_box, 8, summit, 0.05)
    return loop.sides


MUSIC = {title: -25, meadow: -25, cave: -26, peak: -25}
