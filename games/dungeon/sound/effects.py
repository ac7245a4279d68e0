"""Each returns a mono signal. EFFECTS gives its peak in decibels, so the balance between them is set here."""

from band import flute, harp
from bells import church_bell, clank
from foley import blip, blips, rubble, rustle, thud
from synth import *


def whoosh(start, end, seconds, seed=1):
    return shaped(highpass(lowpass(noise(seconds, seed), glide(start, end, seconds), 2.5), 350), seconds * 1.2,
                  attack=seconds * 0.25, release=seconds * 0.3)


def knock(pitch, seconds=0.05):
    """Of wood or bone."""
    return shaped(lowpass(mix(shaped(noise(0.006), release=0.002), [0.0] * frames(seconds)), pitch, 22), release=0.01)


def clatter(hit, count, seconds, low, high, seed):
    """`hit` makes a sound of a pitch. They thin out and fade."""
    chance = random.Random(seed)
    return mix(*(late(scaled(hit(chance.uniform(low, high)), 1 - 0.75 * place / count),
                      seconds * ((place + 0.6 * chance.random()) / count) ** 1.3) for place in range(count)))


def rumble(cutoff, seconds, attack=0.03):
    return scaled(shaped(lowpass(noise(seconds, 4), cutoff, 1.5), seconds * 1.2, attack, seconds * 0.3), 4)


def growl(pitch, seconds, attack):
    voice = mix(tone(saw, pitch, seconds), tone(saw, lambda t: pitch(t) * 1.06, seconds))
    return shaped(driven(lowpass(voice, lambda t: 7 * pitch(t), 3), 1.5), attack=attack, release=seconds * 0.35)


def twang(pitch):
    return shaped(lowpass(tone(saw, glide(pitch * 1.6, pitch, 0.03), 0.16), glide(4000, 600, 0.1), 2), 0.13)


def step():
    return mix(rustle(600, 2800, 0.04, 3), scaled(thud(230, 130, 0.045), 0.45))


def slash():
    return mix(whoosh(6500, 900, 0.17), late(scaled(clank(2300, 0.12), 0.05), 0.03))


def hit():
    return driven(mix(thud(340, 80, 0.13), scaled(rustle(500, 5000, 0.07), 1.2), scaled(knock(1100), 0.5)), 1.8)


def clang():
    return mix(clank(1150, 0.35), scaled(rustle(2000, 8000, 0.03), 2))


def shoot():
    return mix(twang(230), scaled(whoosh(2500, 6000, 0.14), 0.4))


def arrow_hit():
    quiver = shaped(tone(sine, lambda t: 330 * (1 + 0.2 * math.sin(260 * t)), 0.14), 0.12)
    return mix(knock(750), scaled(quiver, 0.5), scaled(rustle(800, 4000, 0.03), 0.6))


def dodge():
    return mix(whoosh(500, 2200, 0.22, 5), late(scaled(step(), 0.4), 0.2))


def hurt():
    yelp = lambda t: 560 * 2 ** (-t * 5) * (1 + 0.08 * math.sin(150 * t))
    return mix(scaled(blip(yelp, 0.28, 0.4, 2600), 0.8), hit())


def fall():
    return mix(scaled(blip(lambda t: 520 * 2 ** (-t * 3) * (1 + 0.05 * math.sin(70 * t)), 0.7, 1.2, 1800), 0.6), hit(),
               late(mix(thud(170, 55, 0.2), scaled(clank(1500, 0.3), 0.15)), 0.48))


def alert():
    return mix(blips("A4 Eb5", 0.06, 0.16), scaled(clatter(knock, 3, 0.1, 900, 1500, 1), 0.4))


def windup():
    scrape = shaped(lowpass(noise(0.28, 2), lambda t: 1300 + 7000 * t, 14), attack=0.18, release=0.04)
    return mix(highpass(scrape, 900), late(scaled(clank(2000, 0.15), 0.3), 0.22))


def swing():
    return whoosh(2600, 380, 0.24, 7)


def foe_shoot():
    return mix(twang(150), scaled(whoosh(4500, 1400, 0.22, 3), 0.5))


def bones():
    return mix(scaled(hit(), 0.7), clatter(knock, 13, 0.5, 650, 1900, 3))


def squash():
    return mix(rustle(1500, 6500, 0.025), scaled(thud(950, 220, 0.06), 0.8))


def skitter():
    ticks = clatter(lambda pitch: knock(pitch, 0.02), 46, 0.8, 2200, 5200, 8)
    return shaped(ticks, attack=0.15, release=0.15)


def pot():
    return mix(scaled(thud(300, 110, 0.08), 1.5), scaled(rustle(700, 6000, 0.12), 2),
               scaled(clatter(lambda pitch: clank(pitch, 0.06), 8, 0.3, 1200, 2900, 2), 0.5))


def chest():
    creak = shaped(lowpass(highpass(tone(saw, lambda t: 45 + 330 * t, 0.24), 600), 1100, 6), attack=0.04)
    return mix(knock(420, 0.08), late(creak, 0.03), late(scaled(arpeggio("D5 A5 D6 F#6", 0.07, 0.6), 0.6), 0.22))


def coin():
    return mix(arpeggio("A6 D7", 0.05, 0.28), scaled(clank(3100, 0.06), 0.25))


def key():
    return mix(scaled(clatter(lambda pitch: clank(pitch, 0.1), 4, 0.14, 2200, 3200, 4), 0.3),
               late(arpeggio("A5 E6 A6", 0.08, 0.6), 0.06))


def heart():
    return mix(arpeggio("F5 A5 C6", 0.07, 0.45), scaled(blips("F4 A4 C5", 0.07, 0.25), 0.3))


def upgrade():
    return echoed(mix(arpeggio("D5 F#5 A5 D6 E6 A6", 0.08, 0.7), scaled(blips("D4 F#4 A4 D5 E5 A5", 0.08, 0.5), 0.35)),
                  0.16, 0.3, 2)


def door():
    return mix(rumble(320, 0.42), scaled(rubble(9, 0.36, 3), 0.5), late(mix(thud(160, 55, 0.2), knock(330, 0.1)), 0.35))


def unlock():
    return mix(knock(2100), late(knock(1500), 0.08),
               late(mix(scaled(clank(820, 0.3), 0.4), thud(240, 110, 0.08)), 0.17))


def locked():
    rattle = mix(knock(380, 0.07), scaled(clank(610, 0.08), 0.3), thud(190, 110, 0.07))
    return mix(rattle, late(scaled(rattle, 0.8), 0.11))


def bars():
    return mix(scaled(clatter(lambda pitch: clank(pitch, 0.05), 6, 0.16, 900, 1300, 6), 0.3),
               late(mix(scaled(clank(260, 0.7), 0.6), thud(180, 50, 0.25), rustle(300, 4000, 0.08)), 0.16))


def stairs():
    return echoed(mix(*(late(scaled(mix(step(), thud(260 - 25 * count, 110, 0.06)), 0.8**count), 0.15 * count)
                        for count in range(5))), 0.09, 0.3, 2)


def shrine():
    return mix(scaled(whoosh(400, 3000, 0.4), 0.6), late(arpeggio("D5 A5 D6 E6 A6", 0.13, 1.4), 0.08))


def boss_wake():
    return mix(rumble(180, 1.2, 0.5), late(scaled(growl(lambda t: 62 + 22 * math.sin(2.4 * t), 1.3, 0.3), 0.6), 0.2),
               late(scaled(church_bell(hertz("D3"), 2.4), 0.7), 0.72))


def boss_slam():
    return driven(mix(scaled(thud(170, 42, 0.5), 1.4), rumble(glide(1500, 120, 0.3), 0.7, 0.002),
                      scaled(clank(147, 0.8), 0.3), scaled(rubble(10, 0.55, 7), 0.6)), 1.2)


def boss_toll():
    return mix(church_bell(hertz("D3"), 2.4), scaled(rustle(400, 3000, 0.04), 2))


def boss_bolt():
    pitch = lambda t: (260 + 700 * math.exp(-14 * t)) * (1 + 0.12 * math.sin(380 * t))
    return shaped(mix(tone(sine, pitch, 0.24), scaled(lowpass(tone(saw, pitch, 0.24), 1800), 0.4)), 0.24)


def boss_charge():
    return mix(growl(lambda t: 55 * 2 ** (1.4 * t), 0.8, 0.25), scaled(whoosh(300, 2400, 0.8), 0.9))


def boss_summon():
    wail = (shaped(tone(sine, lambda t: hertz(note) * 2 ** (t * 0.4) * (1 + 0.02 * math.sin(45 * t)), 0.9), attack=0.35,
                   release=0.35) for note in ("D4", "G#4", "C#5"))
    return mix(*wail, late(scaled(skitter(), 1.5), 0.35))


def boss_hit():
    return mix(clank(392, 0.4), scaled(hit(), 1.6))


def boss_fall():
    tolls = (late(scaled(church_bell(hertz(note), 1.4), 0.45), 0.3 * place)
             for place, note in enumerate(("A3", "G#3", "F3")))
    return mix(*tolls, scaled(growl(lambda t: 110 * 2 ** -t, 1.1, 0.05), 0.5), late(scaled(boss_slam(), 1.8), 0.85),
               late(scaled(church_bell(hertz("D3"), 2.4), 0.6), 0.85))


def victory():
    """The title's tune, turned to the major."""
    beat, parts, start = 0.15, [], 0
    for note, length in (("D5", 2), ("A5", 2), ("G5", 1), ("F#5", 1), ("E5", 2), ("F#5", 1), ("G5", 1), ("A5", 2),
                         ("B5", 2), ("C#6", 2), ("D6", 10)):
        parts.append(late(scaled(flute(hertz(note), length * beat), 0.7), start * beat))
        start += length
    for bar, chord in enumerate(("D3 A3 D4 F#4", "G3 B3 D4 G4", "D3 A3 D4 F#4", "A3 C#4 E4 A4", "D3 A3 D4 F#4 A4 D5")):
        parts += [late(scaled(harp(hertz(note)), 0.6), (4 * bar + place) * beat)
                  for place, note in enumerate(chord.split())]
    return echoed(mix(*parts, late(scaled(arpeggio("D4 A4 D6 F#6 A6", 0.1, 2), 0.4), 16 * beat)), 2 * beat, 0.22, 2)


def game_over():
    return mix(arpeggio("A4 F4 E4 C#4", 0.26, 0.9), late(scaled(church_bell(hertz("D3"), 2.4), 0.5), 1.04))


def menu_move():
    return bell(hertz("A5"), 0.09)


def menu_select():
    return arpeggio("A5 D6", 0.06, 0.35)


def pause():
    return arpeggio("D6 A5", 0.08, 0.28)


EFFECTS = {
    step: -22, slash: -10, hit: -10, clang: -11, shoot: -9, arrow_hit: -10, dodge: -13, hurt: -7, fall: -7, alert: -15,
    windup: -12, swing: -12, foe_shoot: -9, bones: -9, squash: -15, skitter: -13, pot: -10, chest: -7, coin: -14,
    key: -11, heart: -12, upgrade: -9, door: -11, unlock: -8, locked: -9, bars: -9, stairs: -11, shrine: -10,
    boss_wake: -5, boss_slam: -6, boss_toll: -6, boss_bolt: -16, boss_charge: -10, boss_summon: -8, boss_hit: -9,
    boss_fall: -4, victory: -7, game_over: -8, menu_move: -19, menu_select: -15, pause: -14,
}
