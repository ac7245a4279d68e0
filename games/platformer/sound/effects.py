"""Each returns a mono signal. EFFECTS gives its peak in decibels, so the balance between them is set here."""

from foley import blip, blips, rubble, rustle, thud
from synth import *


def jump():
    pitch = lambda t: 290 * 2 ** (t * 8.5)
    return shaped(mix(tone(sine, pitch, 0.15), scaled(lowpass(tone(square, pitch, 0.15), 2400), 0.45)), 0.24,
                  release=0.04)


def land():
    return mix(thud(210, 80, 0.09), scaled(rustle(200, 1500, 0.08), 1.2))


def step():
    return mix(rustle(500, 2400, 0.045, 3), scaled(thud(260, 150, 0.04), 0.3))


def coin():
    return mix(arpeggio("G6 D7", 0.055, 0.32), scaled(blips("G5 D6", 0.055, 0.2), 0.4))


def gem():
    return echoed(arpeggio("D6 F#6 A6 C#7 E7 A7", 0.06, 0.5), 0.15, 0.3, 2)


def heart():
    return mix(arpeggio("G5 B5 D6 G6", 0.08, 0.45), scaled(blips("G4 B4 D5 G5", 0.08, 0.3), 0.35))


def stomp():
    return mix(thud(420, 90, 0.13), scaled(rustle(400, 3000, 0.05), 0.8),
               late(scaled(blip(glide(380, 900, 0.1), 0.11), 0.4), 0.05))


def hurt():
    yelp = lambda t: 760 * 2 ** (-t * 5.5) * (1 + 0.09 * math.sin(130 * t))
    return mix(blip(yelp, 0.34, 0.5, 3000), rustle(300, 3000, 0.1), thud(240, 70, 0.14))


def spring():
    pitch = lambda t: (560 - 410 * math.exp(-9 * t)) * (1 + 0.2 * math.exp(-5 * t) * math.sin(125 * t))
    return shaped(lowpass(tone(saw, pitch, 0.45), lambda t: 2.6 * pitch(t), 2), 0.5)


def checkpoint():
    catching = shaped(lowpass(noise(0.35), glide(400, 3000, 0.3), 1.5), 0.4, attack=0.08)
    return mix(scaled(catching, 1.5), late(arpeggio("C5 G5 C6 E6", 0.09, 0.8), 0.08))


def break_():
    return driven(mix(thud(220, 60, 0.16), scaled(rustle(200, 4500, 0.14), 1.6), scaled(rubble(7, 0.3, 2), 1.4)), 1.4)


def bump():
    return mix(thud(260, 120, 0.11), scaled(blip(glide(200, 130, 0.06), 0.08, brightness=1200), 0.5))


def crumble():
    return mix(rubble(10, 0.36, 5), shaped(lowpass(noise(0.4), 260), 0.5, attack=0.03))


def crate():
    judder = [sample * (0.6 + 0.4 * math.sin(2 * math.pi * 32 * frame / RATE))
              for frame, sample in enumerate(noise(0.25))]
    return shaped(mix(lowpass(judder, 330, 3), scaled(lowpass(judder, 1100, 2), 0.35)), attack=0.03, release=0.04)


def goal():
    chord = (late(scaled(blip(hertz(note), 1.2, 1.6, 1800), 0.3), 0.77) for note in ("C4", "G4", "E5"))
    return mix(scaled(blips("G4 C5 E5 G5 E5 A5 B5 C6", 0.11, 1.1), 0.6), *chord,
               late(scaled(arpeggio("C6 E6 G6 C7", 0.07, 1.0), 0.4), 0.77))


def game_over():
    return mix(arpeggio("E5 C5 A4 F4 E4", 0.2, 0.9), scaled(blips("E4 C4 A3 F3 A2", 0.2, 1.0), 0.4))


def menu_move():
    return blip(hertz("G5"), 0.06, brightness=2600)


def menu_select():
    return blips("G5 C6", 0.06, 0.18)


def pause():
    return arpeggio("C6 G5", 0.08, 0.28)


EFFECTS = {
    jump: -14, land: -16, step: -24, coin: -13, gem: -10, heart: -11, stomp: -8, hurt: -8, spring: -11, checkpoint: -9,
    break_: -9, bump: -11, crumble: -13, crate: -19, goal: -7, game_over: -9, menu_move: -19,
    menu_select: -15, pause: -13,
}
