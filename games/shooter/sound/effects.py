"""Each returns a mono signal. EFFECTS gives its peak in decibels, so the balance between them is set here."""

from synth import *


def blast(seconds, brightness, thump, seed):
    roar = shaped(lowpass(noise(seconds, seed), glide(brightness, 110, seconds * 0.6)), seconds * 0.7)
    body = shaped(tone(sine, glide(thump * 2.6, thump, seconds * 0.3), seconds), seconds * 0.45)
    return driven(mix(scaled(roar, 1.6), scaled(body, 0.6)), 1.5)


def shot():
    pitch = glide(1700, 330, 0.1)
    return shaped(lowpass(mix(tone(sine, pitch, 0.12), scaled(tone(square, pitch, 0.12), 0.35)), 4200), 0.1)


def volley():
    return shaped(lowpass(tone(saw, glide(560, 150, 0.16), 0.17), glide(2600, 500, 0.14), 2), 0.16)


def strike():
    return shaped(mix(highpass(lowpass(noise(0.06), 5000), 1200), scaled(tone(sine, glide(950, 500, 0.04), 0.06), 0.5)),
                  0.045, attack=0.001)


def wreck_small():
    return blast(0.5, 5200, 70, 2)


def wreck_large():
    return blast(1.1, 3800, 48, 3)


def wreck_boss():
    chain = (late(scaled(blast(0.7, 4200, 60 + 4 * link, 10 + link), 0.45), 0.14 * link) for link in range(1, 8))
    return mix(blast(2.8, 3200, 38, 4), *chain)


def hurt():
    buzz = lowpass(mix(tone(saw, glide(420, 95, 0.3), 0.42), tone(saw, glide(445, 101, 0.3), 0.42)), 2400)
    return mix(shaped(driven(buzz, 2), 0.4), scaled(blast(0.3, 6000, 80, 5), 0.7))


def ship_lost():
    fall = tone(saw, lambda t: 620 * 2 ** (-2.6 * t) * (1 + 0.05 * math.sin(70 * t)), 1.4)
    return mix(blast(1.5, 4600, 44, 6), scaled(shaped(lowpass(fall, 1800), 1.6), 0.4))


def launch():
    rush = lowpass(noise(0.55, 7), lambda t: 300 * 2 ** (7 * t), 3)
    rise = tone(sine, lambda t: 220 * 2 ** (t / 0.275), 0.55)
    return mix(shaped(mix(rush, scaled(rise, 0.4)), attack=0.35, release=0.2), late(scaled(bell(880, 0.5), 0.5), 0.42))


def weapon():
    return arpeggio("A4 E5 A5 C6 E6", 0.05, 0.4)


def repair():
    return arpeggio("C5 E5 G5 C6", 0.08, 0.5)


def shield():
    hum = mix(*(tone(saw, glide(pitch / 2, pitch, 0.25), 0.8) for pitch in (220, 222.5, 330)))
    return shaped(lowpass(hum, lambda t: 1500 + 900 * math.sin(45 * t), 2), 1.1, attack=0.08, release=0.25)


def nova():
    sweep = lowpass(noise(1.6, 8), glide(9000, 200, 1.3), 4)
    return mix(scaled(shaped(sweep, 1.3), 0.6), blast(1.4, 1500, 40, 9), scaled(arpeggio("A6 E6 A5", 0.07, 0.9), 0.3))


def wave():
    return echoed(arpeggio("E5 A5", 0.12, 0.5), 0.24, repeats=2)


def alarm():
    whoop = shaped(lowpass(tone(square, glide(294, 440, 0.25), 0.42), 1700), attack=0.03, release=0.1)
    return mix(*(late(whoop, 0.55 * count) for count in range(3)))


def game_over():
    def horn(note, seconds):
        pair = mix(tone(saw, hertz(note), seconds), tone(saw, hertz(note) * 1.006, seconds, 0.3))
        return shaped(lowpass(pair, glide(2000, 500, seconds)), seconds * 2, attack=0.03, release=seconds / 3)

    steps = (late(horn(note, 0.45), 0.5 + 0.36 * place) for place, note in enumerate(("E4", "C4", "B3")))
    return mix(*steps, *(late(scaled(horn(note, 1.7), 0.7), 1.58) for note in ("A3", "E3", "A2")))


def select():
    return arpeggio("A5 E6", 0.04, 0.12)


EFFECTS = {
    shot: -13, volley: -13, strike: -14, wreck_small: -8, wreck_large: -5, wreck_boss: -2, hurt: -4, ship_lost: -2,
    launch: -9, weapon: -7, repair: -7, shield: -8, nova: -2, wave: -9, alarm: -11, game_over: -6, select: -12,
}
