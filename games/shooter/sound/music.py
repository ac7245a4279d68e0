"""Each piece returns a left and a right signal that loop. MUSIC gives its mean level in decibels."""

from functools import cache

from loop import Loop
from synth import *

CHORDS = {
    "Am": "A1 A3 C4 E4", "F": "F1 A3 C4 F4", "C": "C2 G3 C4 E4", "G": "G1 G3 B3 D4", "Dm": "D2 A3 D4 F4",
    "E": "E2 G#3 B3 E4", "Em": "E2 G3 B3 E4", "Bb": "Bb1 Bb3 D4 F4",
}


@cache
def pad(pitch, seconds):
    swell = lambda t: 700 + 700 * math.sin(math.pi * t / seconds)
    return shaped(lowpass(tone(saw, pitch, seconds, pitch % 1), swell), attack=seconds * 0.16, release=seconds * 0.2)


@cache
def bass(pitch, seconds):
    growl = lowpass(tone(saw, pitch, seconds, 0.5), glide(1500, 320, 0.14), 1.4)
    return shaped(mix(growl, scaled(tone(sine, pitch, seconds), 0.4)), attack=0.004)


@cache
def pluck(pitch):
    return shaped(lowpass(tone(square, pitch, 0.22), glide(4200, 600, 0.14)), 0.2)


@cache
def lead(pitch, seconds):
    sung = lambda t: pitch * (1 + 0.006 * min(t * 3, 1) * math.sin(35 * t))
    pair = mix(tone(saw, sung, seconds), scaled(tone(square, lambda t: sung(t) * 0.501, seconds), 0.4))
    return shaped(lowpass(pair, glide(4500, 2200, 0.3)), 3, attack=0.012, release=0.05)


@cache
def chime(pitch, seconds):
    return bell(pitch, seconds + 1)


@cache
def drums():
    kick = shaped(tone(sine, glide(170, 50, 0.07), 0.24), 0.24, attack=0.001)
    rattle = highpass(lowpass(noise(0.2), 7000), 900)
    snare = shaped(mix(rattle, scaled(tone(sine, glide(260, 180, 0.05), 0.2), 0.5)), 0.16, attack=0.001)
    hiss = highpass(highpass(noise(1.6, 2), 5000), 5000)
    return kick, snare, shaped(hiss[: frames(0.06)], 0.05, attack=0.001), shaped(hiss, 1.3)


def pads(loop, gain):
    for bar, (_, *notes) in enumerate(loop.bars):
        for pitch in notes:
            for detune, pan in ((0.997, -0.7), (1.003, 0.7)):
                loop.put(pad(pitch * detune, 19 * loop.step), bar, -1, gain, pan)


def title():
    loop = Loop(80, "Am F C G Am F Dm Em", CHORDS)
    pads(loop, 0.07)
    for bar, (root, *notes) in enumerate(loop.bars):
        loop.put(shaped(tone(sine, 2 * root, 17 * loop.step), attack=0.25, release=0.4), bar, 0, 0.13)
        for place, index in enumerate((0, 1, 2, 1, 0, 2, 1, 2)):
            loop.put_with_echo(pluck(2 * notes[index]), bar, 2 * place, 0.045, 0.4 if place % 2 else -0.4)
    loop.melody(chime, 0, "E5:8 A5:4 B5:4 | C6:12 A5:4 | G5:8 E5:8 | D5:16 | E5:8 A5:4 B5:4 | C6:8 E6:8 | D6:8 A5:8 | B5:16",
                0.13)
    return loop.sides


def rhythm(loop, bar, kicks, bass_line, driving):
    kick, snare, hat, crash = drums()
    last_of_phrase = bar % 8 == 7
    loop.beat(kick, bar, kicks, 0.32)
    loop.beat(hat, bar, "ooxoooxoooxoooxo" if driving else "..x...x...x...x.", 0.28, 0.35)
    loop.beat(snare, bar, "....x...o.o.xoxx" if last_of_phrase else "....x.......x...", 0.34, -0.1)
    if bar % 8 == 0:
        loop.put(crash, bar, 0, 0.2, -0.4)
    for step, mark in enumerate(bass_line):
        if mark != ".":
            loop.put(bass(loop.bars[bar][0] * int(mark), 0.95 * loop.step), bar, step, 0.17)


def battle():
    loop = Loop(128, "Am Am F G Am Am F E  Am F C G Am F G E  F G Am Em F G E E", CHORDS)
    pads(loop, 0.04)
    for bar, (_, *notes) in enumerate(loop.bars):
        rhythm(loop, bar, "x...x...x...x...", "1.211.211.211.22", bar >= 8)
        for step in range(16):
            pitch = notes[(0, 1, 2, 1, 0, 2, 1, 2)[step % 8]] * (2 if step % 8 >= 4 else 1)
            loop.put_with_echo(pluck(pitch), bar, step, 0.1 if bar < 8 else 0.06, 0.3 if step % 2 else -0.3)
    loop.melody(lead, 8, """A4:6 E5:6 D5:2 C5:2 | C5:6 A4:6 C5:2 D5:2 | E5:6 G5:6 E5:4 | D5:12 B4:4 |
                            A4:6 E5:6 A5:4 | A5:6 G5:2 F5:4 C5:4 | D5:6 G5:6 D5:4 | E5:8 B4:4 G#4:4 |
                            A5:6 F5:6 A5:4 | B5:6 G5:6 B5:4 | C6:6 B5:2 A5:4 E5:4 | G5:12 E5:4 |
                            F5:6 A5:6 C6:4 | D6:6 B5:6 G5:4 | G#5:8 B5:8 | E5:12 -:4""", 0.15)
    return loop.sides


def boss():
    loop = Loop(150, "Am Am Bb Bb Am Am Bb E  Dm Dm Am Am Bb Bb E E", CHORDS)
    pads(loop, 0.05)
    for bar, (_, *notes) in enumerate(loop.bars):
        rhythm(loop, bar, "x..x..x.x..x..x.", "1121121121121122", True)
        for step in range(16):
            loop.put_with_echo(pluck(2 * notes[(2, 1, 0)[step % 3]]), bar, step, 0.05, 0.4 if step % 2 else -0.4)
    loop.melody(lead, 0, """A4:3 A4:3 C5:2 E5:8 | -:8 F5:4 E5:4 | Bb4:3 Bb4:3 D5:2 F5:8 | -:8 E5:4 D5:4 |
                            A4:3 A4:3 C5:2 E5:8 | -:8 A5:4 E5:4 | F5:6 D5:6 Bb4:4 | G#4:8 B4:8 |
                            D5:3 F5:3 A5:10 | Bb5:4 A5:4 F5:4 D5:4 | C5:3 E5:3 A5:10 | C6:4 B5:4 A5:4 E5:4 |
                            F5:3 Bb5:3 D6:10 | D6:4 C6:4 Bb5:4 F5:4 | G#5:6 B5:6 G#5:4 | E5:12 -:4""", 0.15)
    return loop.sides


MUSIC = {title: -24, battle: -23, boss: -22}
