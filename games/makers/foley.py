"""Small noises that sound effects are built from."""

from synth import *


def blip(pitch, seconds, decay=None, brightness=3800):
    return shaped(lowpass(tone(square, pitch, seconds), brightness), decay or seconds)


def blips(notes, gap, last):
    *run, end = map(hertz, notes.split())
    return mix(*(late(blip(pitch, gap * 1.3, gap * 3), gap * place) for place, pitch in enumerate(run)),
               late(blip(end, last), gap * len(run)))


def thud(high, low, seconds):
    return shaped(tone(sine, glide(high, low, seconds * 0.6), seconds), seconds * 0.9, attack=0.001)


def rustle(low, high, seconds, seed=1):
    return shaped(highpass(lowpass(noise(seconds, seed), high), low), seconds * 0.8, attack=0.001)


def rubble(pieces, seconds, seed):
    chance = random.Random(seed)
    return mix(*(late(scaled(rustle(300, chance.uniform(1200, 4000), 0.05, piece), 1 - 0.8 * piece / pieces),
                      seconds * (piece + chance.random() * 0.7) / pieces) for piece in range(pieces)))
