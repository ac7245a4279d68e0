"""Struck metal, for effects and music alike."""

from functools import cache

from synth import *

# A church bell's hum, prime, minor third, fifth, nominal and upper partials: the ratio, gain and life of each.
CHURCH = ((0.5, 0.5, 1), (1, 0.7, 0.8), (1.005, 0.3, 0.8), (1.19, 0.55, 0.6), (1.5, 0.25, 0.45), (2, 0.9, 0.5),
          (3.01, 0.4, 0.25), (4.1, 0.25, 0.15), (5.43, 0.15, 0.08))
PLATE = ((1, 1, 1), (1.47, 0.7, 0.7), (2.09, 0.6, 0.5), (2.76, 0.5, 0.4), (3.9, 0.3, 0.25))


def struck(partials, pitch, seconds):
    return mix(*(scaled(shaped(tone(sine, pitch * ratio, seconds * life), seconds * life * 0.65, attack=0.001,
                               release=seconds * life * 0.3), gain) for ratio, gain, life in partials))


@cache
def church_bell(pitch, seconds):
    return struck(CHURCH, pitch, seconds)


def clank(pitch, seconds):
    return struck(PLATE, pitch, seconds)
