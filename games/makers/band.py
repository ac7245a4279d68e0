"""Instruments, and the parts that they play over the chords of a Loop."""

from functools import cache

from synth import *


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
