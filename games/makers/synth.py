"""The parts of a small synthesiser. A signal is a list of samples; a setting may be a number or a function of time."""

import math
import random

RATE = 32000


def frames(seconds):
    return round(seconds * RATE)


def over_time(setting):
    return setting if callable(setting) else lambda t: setting


def hertz(note):
    """Of a name such as 'A4', 'F#3' or 'Bb2'."""
    step = "C D EF G A B".index(note[0]) + note.count("#") - note[1:].count("b")
    return 440 * 2 ** ((step - 9) / 12 + int(note[-1]) - 4)


def glide(start, end, seconds):
    """A setting that covers most of the way in `seconds`."""
    return lambda t: end + (start - end) * math.exp(-3 * t / seconds)


def _corner(phase, step):
    """Rounds a jump off over two samples, which keeps its harmonics from folding back down."""
    if phase < step:
        return -((phase / step - 1) ** 2)
    return ((phase - 1) / step + 1) ** 2 if phase > 1 - step else 0


def sine(phase, step):
    return math.sin(2 * math.pi * phase)


def saw(phase, step):
    return 2 * phase - 1 - _corner(phase, step)


def square(phase, step):
    return saw((phase + 0.5) % 1, step) - saw(phase, step)


def tone(wave, pitch, seconds, phase=0.0):
    pitch, signal = over_time(pitch), []
    for frame in range(frames(seconds)):
        step = pitch(frame / RATE) / RATE
        signal.append(wave(phase, step))
        phase = (phase + step) % 1
    return signal


def noise(seconds, seed=1):
    source = random.Random(seed)
    return [source.uniform(-1, 1) for _ in range(frames(seconds))]


def lowpass(signal, cutoff, resonance=0.7):
    cutoff, first, second, result = over_time(cutoff), 0.0, 0.0, []
    for frame, sample in enumerate(signal):
        g = math.tan(math.pi * min(cutoff(frame / RATE), 0.45 * RATE) / RATE)
        band = (first + g * (sample - second)) / (1 + g * (g + 1 / resonance))
        low = second + g * band
        first, second = 2 * band - first, 2 * low - second
        result.append(low)
    return result


def highpass(signal, cutoff):
    keep, low, result = math.exp(-2 * math.pi * cutoff / RATE), 0.0, []
    for sample in signal:
        low = sample + keep * (low - sample)
        result.append(sample - low)
    return result


def shaped(signal, decay=math.inf, attack=0.002, release=0.02):
    """Begins and ends at zero, and falls by 26 dB in each `decay`."""
    last = len(signal) - 1
    return [sample * min(1, frame / frames(attack), (last - frame) / frames(release)) * math.exp(-3 * frame / RATE / decay)
            for frame, sample in enumerate(signal)]


def scaled(signal, gain):
    return [sample * gain for sample in signal]


def driven(signal, amount):
    return [math.tanh(sample * amount) for sample in signal]


def late(signal, seconds):
    return [0.0] * frames(seconds) + signal


def mix(*signals):
    total = [0.0] * max(map(len, signals))
    for signal in signals:
        total[: len(signal)] = map(float.__add__, total, signal)
    return total


def echoed(signal, gap, feedback=0.35, repeats=3):
    return mix(*(late(scaled(signal, feedback**count), gap * count) for count in range(repeats + 1)))


def bell(pitch, seconds):
    partials = ((1, 1, 1), (2, 0.35, 0.6), (3, 0.15, 0.35), (4.02, 0.08, 0.2))
    return mix(*(scaled(shaped(tone(sine, pitch * ratio, seconds), seconds * life * 0.7), gain)
                 for ratio, gain, life in partials))


def arpeggio(notes, gap, ring):
    return mix(*(late(bell(hertz(note), ring), gap * place) for place, note in enumerate(notes.split())))
