"""Each piece returns a left and a right signal that loop. MUSIC gives its mean level in decibels."""

from functools import cache

from loop import Loop
from synth import *

CHORDS = {
    "C": "C2 G3 C4 E4", "Dm": "D2 A3 D4 F4", "Em": "E2 G3 B3 E4", "F": "F2 A3 C4 F4", "G": "G2 G3 B3 D4",
    "Am": "A2 A3 C4 E4", "Bb": "Bb1 Bb3 D4 F4", "Gm": "G2 G3 Bb3 D4", "A": "A2 A3 C#4 E4", "E": "E2 G#3 B3 E4",
}


@cache
def flute(pitch, seconds):
    sung = lambda t: pitch * (1 + 0.005 * min(t * 3, 1) * math.sin(33 * t))
    return shaped(lowpass(tone(square, sung, seconds), 2.1 * pitch), 2.2, attack=0.018, release=0.05)


@cache
def marimba(pitch, seconds=0):
    return mix(shaped(tone(sine, pitch, 0.5), 0.42), scaled(shaped(tone(sine, 4 * pitch, 0.12), 0.08), 0.35))


@cache
def harp(pitch):
    return shaped(lowpass(tone(saw, pitch, 0.6), glide(6 * pitch, 1.5 * pitch, 0.2)), 0.6)


@cache
def music_box(pitch, seconds):
    return bell(pitch, 1.4)


@cache
def bass(pitch, seconds):
    return shaped(lowpass(tone(saw, pitch, seconds, 0.5), glide(900, 300, 0.15)), 1.2, attack=0.006, release=0.04)


@cache
def strings(pitch, seconds):
    return shaped(lowpass(tone(saw, pitch, seconds, pitch % 1), 900), attack=seconds * 0.25, release=seconds * 0.2)


@cache
def drums():
    kick = shaped(tone(sine, glide(140, 55, 0.06), 0.16), 0.15)
    brush = shaped(highpass(lowpass(noise(0.12), 5000), 1100), 0.1)
    shaker = shaped(highpass(highpass(noise(0.06, 2), 5000), 5000), 0.05, attack=0.006)
    return kick, brush, shaker


def accompany(loop, instrument, pattern, gain, octave=1):
    """In a pattern, a digit is a note of the bar's chord. From 3 on, they are an octave higher."""
    for bar, (_, *notes) in enumerate(loop.bars):
        for step, mark in enumerate(pattern):
            if mark != ".":
                pitch = notes[int(mark) % 3] * octave * (1 + int(mark) // 3)
                loop.put(instrument(pitch), bar, step, gain, 0.5 if int(mark) % 2 else -0.5)


def walk(loop, pattern, steps, gain):
    """In a pattern, 1 is the root, 5 the fifth and 8 the octave."""
    for bar, (root, *_) in enumerate(loop.bars):
        for step, mark in enumerate(pattern):
            if mark != ".":
                loop.put(bass(root * {"1": 1, "5": 1.5, "8": 2}[mark], steps * loop.step), bar, step, gain)


def sustain(loop, gain):
    for bar, (_, *notes) in enumerate(loop.bars):
        for pitch, pan in zip(notes, (-0.7, 0, 0.7)):
            loop.put(strings(pitch, 19 * loop.step), bar, -1, gain, pan)


def percussion(loop, patterns, gain):
    for bar in range(len(loop.bars)):
        for drum, pattern, pan in zip(drums(), patterns, (0, -0.2, 0.4)):
            loop.beat(drum, bar, pattern, gain, pan)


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
