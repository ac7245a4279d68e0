"""Each returns a mono signal. EFFECTS gives its peak in decibels, so the balance between them is set here."""

from foley import rubble, rustle, thud
from synth import *


def knock(pitch, seconds=0.07):
    return shaped(lowpass(mix(shaped(noise(0.006), release=0.002), [0.0] * frames(seconds)), pitch, 16), release=0.01)


def crunch(low, high, seconds, grains, seed):
    """Many tiny snaps, which thin out."""
    chance = random.Random(seed)
    return mix(*(late(scaled(rustle(low, high * chance.uniform(0.6, 1), 0.03, seed + grain),
                             chance.uniform(0.4, 1) * (1 - 0.8 * grain / grains)), seconds * (grain / grains) ** 1.4)
                 for grain in range(grains)))


def clink(pitch, seconds):
    return mix(*(scaled(shaped(tone(sine, pitch * ratio, seconds), seconds * life, attack=0.0005), life)
                 for ratio, life in ((1, 0.8), (1.58, 0.5), (2.31, 0.3))))


def bubble(pitch, seconds=0.06):
    return shaped(tone(sine, lambda t: pitch * (1 + 0.9 * t / seconds), seconds), seconds * 0.8)


def scatter(sound, count, seconds, low, high, seed):
    """`sound` is given a pitch."""
    chance = random.Random(seed)
    return mix(*(late(scaled(sound(chance.uniform(low, high)), 1 - 0.8 * place / count),
                      seconds * (place + chance.random()) / count) for place in range(count)))


def step_grass():
    return mix(crunch(900, 4500, 0.11, 12, 1), scaled(thud(140, 80, 0.07), 0.3))


def step_stone():
    return mix(rustle(500, 3200, 0.045, 2), scaled(knock(820, 0.04), 0.3), scaled(thud(200, 120, 0.05), 0.4))


def step_wood():
    return mix(knock(310, 0.11), scaled(knock(540), 0.4), scaled(rustle(400, 2000, 0.03), 0.3))


def step_sand():
    return mix(shaped(crunch(400, 2400, 0.14, 26, 3), attack=0.02), scaled(thud(110, 70, 0.08), 0.25))


def step_glass():
    return mix(scaled(step_stone(), 0.8), scaled(clink(2100, 0.09), 0.22))


def break_grass():
    return mix(crunch(500, 4200, 0.26, 28, 4), scaled(thud(170, 70, 0.13), 0.7))


def break_stone():
    return driven(mix(thud(240, 75, 0.14), rustle(400, 5500, 0.08), late(rubble(9, 0.28, 5), 0.03),
                      scaled(scatter(knock, 5, 0.25, 700, 1500, 2), 0.2)), 1.5)


def break_wood():
    return mix(knock(230, 0.16), scaled(crunch(700, 5000, 0.09, 8, 6), 0.8),
               late(scaled(scatter(knock, 5, 0.22, 330, 720, 7), 0.5), 0.04))


def break_sand():
    return mix(shaped(crunch(250, 2600, 0.32, 60, 8), attack=0.012), scaled(thud(130, 60, 0.13), 0.6))


def break_glass():
    return mix(scaled(rustle(2200, 9000, 0.09), 2), scaled(scatter(lambda pitch: clink(pitch, 0.2), 13, 0.36, 1900, 5200, 9), 0.4))


def place():
    return mix(thud(210, 95, 0.1), scaled(knock(420), 0.5), scaled(rustle(300, 2200, 0.05), 0.6))


def splash():
    wash = shaped(highpass(lowpass(noise(0.7, 5), glide(6000, 900, 0.6)), 350), 0.5, attack=0.025, release=0.15)
    return mix(wash, scaled(thud(170, 60, 0.16), 0.5), late(scaled(scatter(bubble, 14, 0.55, 380, 1300, 3), 0.3), 0.06))


def creature():
    """A soft, questioning hum of two syllables."""

    def syllable(start, end, seconds):
        voice = tone(saw, lambda t: (start + (end - start) * (t / seconds) ** 2) * (1 + 0.02 * math.sin(55 * t)), seconds)
        mouth = lowpass(voice, lambda t: 420 + 520 * math.sin(math.pi * t / seconds), 3.5)
        return shaped(mouth, attack=0.04, release=seconds * 0.45)

    return mix(scaled(syllable(215, 190, 0.17), 0.7), late(syllable(205, 300, 0.36), 0.17))


EFFECTS = {
    step_grass: -17, step_stone: -17, step_wood: -16, step_sand: -18, step_glass: -18,
    break_grass: -8, break_stone: -7, break_wood: -7, break_sand: -9, break_glass: -9,
    place: -9, splash: -8, creature: -11,
}
