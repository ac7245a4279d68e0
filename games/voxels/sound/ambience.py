"""Each returns a stereo loop. AMBIENCE gives its mean level in decibels."""

from effects import bubble
from loop import Loop
from synth import *

BARS, BAR_SECONDS = 4, 4


def breathing(cutoff, resonance, gain):
    """A loop of moving air, as gusts that overlap."""
    loop = Loop(240 / BAR_SECONDS, "- " * BARS, {"-": ""})
    seconds = 2 * BAR_SECONDS
    for bar in range(BARS):
        pitch = cutoff * (1, 1.5, 0.8, 1.25)[bar]
        air = lowpass(noise(seconds, bar), lambda t: pitch * (0.7 + 0.3 * math.sin(math.pi * t / seconds)), resonance)
        gust = [sample * math.sin(math.pi * frame / len(air)) for frame, sample in enumerate(highpass(air, 50))]
        loop.put(gust, bar, 0, gain, -0.6)
        loop.put(gust, bar, 24, gain, 0.6)
    return loop


def chirp(start, end, seconds):
    return shaped(tone(sine, lambda t: start + (end - start) * t / seconds + 60 * math.sin(380 * t), seconds),
                  attack=seconds * 0.3, release=seconds * 0.5)


def song(*chirps):
    """Each is a pause, and then a chirp's pitches and length."""
    return [sample for pause, *shape in chirps for sample in late(chirp(*shape), pause)]


def day():
    loop = breathing(520, 0.6, 0.5)
    whistler = song((0, 2500, 3300, 0.13), (0.07, 3400, 2700, 0.2), (0.16, 2900, 3100, 0.08), (0.04, 2900, 3200, 0.08))
    triller = song(*((0.035, 4300 - 70 * note, 3500 - 70 * note, 0.04) for note in range(9)))
    caller = song((0, 1950, 1900, 0.24), (0.08, 1620, 1560, 0.32))
    for bird, bar, step, gain, pan in ((whistler, 0, 3, 0.09, -0.6), (triller, 1, 2, 0.05, 0.7),
                                       (caller, 2, 0, 0.04, 0.2), (whistler, 2, 13, 0.05, -0.3),
                                       (triller, 3, 8, 0.03, -0.8)):
        loop.put(echoed(bird, 0.13, 0.2, 2), bar, step, gain, pan)
    return loop.sides


def night():
    loop = breathing(260, 0.6, 0.5)
    for pitch, gap, gain, pan in ((4200, 2.5, 0.022, -0.7), (3750, 3.2, 0.014, 0.6)):
        cricket = song(*[(0.014, pitch, pitch - 80, 0.022)] * 4)
        for call in range(round(16 * BARS / gap)):
            if call % 8 < 6:
                loop.put(cricket, 0, call * gap, gain, pan)
    owl = mix(*(late(shaped(tone(sine, glide(410, 365, seconds), seconds), attack=0.05, release=seconds * 0.6), start)
                for start, seconds in ((0, 0.3), (0.62, 0.14), (0.82, 0.55))))
    loop.put(echoed(owl, 0.21, 0.25), 2, 6, 0.05, 0.3)
    return loop.sides


def cave():
    loop = breathing(130, 3, 0.5)
    chance = random.Random(4)
    for drip in range(7):
        sound = echoed(bubble(chance.uniform(700, 1500), 0.05), chance.uniform(0.14, 0.23), 0.42, 6)
        loop.put(sound, 0, drip * 9 + chance.uniform(0, 5), chance.uniform(0.05, 0.16), chance.uniform(-0.8, 0.8))
    for bar, note in ((1, "E5"), (3, "B4")):
        loop.put_with_echo(shaped(bell(hertz(note), 3.5), attack=0.6), bar, 5, 0.025)
    return loop.sides


AMBIENCE = {day: -35, night: -37, cave: -34}
