"""A stereo loop to put notes in."""

import math

from synth import frames, hertz


class Loop:
    """Bars of sixteen steps. What rings past the end comes in at the start, so there is no seam."""

    def __init__(self, tempo, chords, voicings):
        """`chords` names one for each bar, and `voicings` gives the notes of each name, from the bass up."""
        self.step = 15 / tempo
        self.bars = [[hertz(note) for note in voicings[name].split()] for name in chords.split()]
        self.sides = [[0.0] * frames(16 * self.step * len(self.bars)) for _ in range(2)]

    def put(self, signal, bar, step, gain, pan=0.0):
        angle = (pan + 1) * math.pi / 4
        for side, share in zip(self.sides, (gain * math.cos(angle), gain * math.sin(angle))):
            start = frames((16 * bar + step) * self.step) % len(side)
            room = len(side) - start
            for at, part in ((start, signal[:room]), (0, signal[room:])):
                side[at : at + len(part)] = [old + share * new for old, new in zip(side[at : at + len(part)], part)]

    def put_with_echo(self, signal, bar, step, gain, pan=0.0):
        for delay, share, side in ((0, 1, pan), (3, 0.34, -0.8), (6, 0.17, 0.8)):
            self.put(signal, bar, step + delay, gain * share, side)

    def beat(self, signal, bar, pattern, gain, pan=0.0):
        """In a pattern, x is a hit and o a soft one."""
        for step, mark in enumerate(pattern):
            if mark != ".":
                self.put(signal, bar, step, gain * (1 if mark == "x" else 0.45), pan)

    def melody(self, instrument, first_bar, line, gain):
        """A line is notes and rests with their lengths in steps: 'A4:4 -:2'."""
        step = 0
        for note, length in (word.split(":") for word in line.replace("|", " ").split()):
            if note != "-":
                self.put_with_echo(instrument(hertz(note), int(length) * self.step), first_bar, step, gain)
            step += int(length)
