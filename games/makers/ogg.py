"""Sets the levels of sounds, and saves them as Ogg Vorbis through libsndfile."""

import ctypes
import math
import sys
from array import array

from synth import RATE, highpass, scaled, shaped

# From sndfile.h.
WRITE, OGG_VORBIS, SET_QUALITY = 0x20, 0x200060, 0x1300


class Info(ctypes.Structure):
    _fields_ = [("frames", ctypes.c_int64)] + [
        (name, ctypes.c_int) for name in ("rate", "channels", "format", "sections", "seekable")]


def write_ogg(path, channels, quality):
    library = ctypes.CDLL("libsndfile.so.1")
    library.sf_open.restype = ctypes.c_void_p
    info = Info(rate=RATE, channels=len(channels), format=OGG_VORBIS)
    file = ctypes.c_void_p(library.sf_open(bytes(path), WRITE, ctypes.byref(info)))
    if not file:
        sys.exit(f"cannot write {path}")
    library.sf_command(file, SET_QUALITY, ctypes.byref(ctypes.c_double(quality)), 8)
    samples = array("f", (sample for frame in zip(*channels) for sample in frame))
    # The encoder keeps all that it is handed on its stack.
    for start in range(0, len(samples), 8192):
        part = samples[start : start + 8192]
        library.sf_write_float(file, ctypes.c_char_p(part.tobytes()), ctypes.c_int64(len(part)))
    library.sf_close(file)


def save_effect(path, signal, decibels):
    signal = shaped(highpass(signal, 25), attack=0.0005, release=0.01)
    gain = 10 ** (decibels / 20) / max(map(abs, signal))
    write_ogg(path, [scaled(signal, gain)], 0.5)


def save_music(path, sides, decibels):
    mean_level = math.sqrt(sum(sample * sample for side in sides for sample in side) / (2 * len(sides[0])))
    gain = 10 ** (decibels / 20) / mean_level
    write_ogg(path, [scaled(side, gain) for side in sides], 0.2)


def make_sounds(assets, effects, music, names):
    """Saves those named, or else all. `effects` maps functions to their peak levels, and `music` to their mean ones."""
    # A function whose name would be a keyword ends in an underscore.
    sounds = {sound.__name__.rstrip("_"): sound for sound in [*effects, *music]}
    for name in names:
        if name not in sounds:
            sys.exit(f"there is no sound '{name}'; the sounds are: {', '.join(sounds)}")
    for name in names or sounds:
        sound = sounds[name]
        if sound in music:
            save_music(assets / "music" / f"{name}.ogg", sound(), music[sound])
        else:
            save_effect(assets / "sounds" / f"{name}.ogg", sound(), effects[sound])
