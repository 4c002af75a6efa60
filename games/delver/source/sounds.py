"""Makes the music and the sounds."""

from pathlib import Path

from kit.song import Song, hertz_of
from kit.synth import (Sound, bandpass, decay, delayed, distort, glide, looped, lowpass, mix, noise,
                       normalized,
                       reverb, saw, sine, steady, struck, swell, triangle, vibrato, write)

ASSETS = Path(__file__).parents[1] / "assets"


def strings(hertz: float, seconds: float) -> Sound:
    seconds += 1
    bows = mix(*(saw(steady(hertz * detune, seconds)) for detune in (0.997, 1.003)))
    return lowpass(bows, 520) * swell(seconds, 1, 1.2)


def harp(hertz: float, seconds: float) -> Sound:
    return struck(hertz, seconds + 1.6, (1, 2, 3, 5), 2.6)


def flute(hertz: float, seconds: float) -> Sound:
    breath = 0.1 * bandpass(noise(seconds), hertz, 3 * hertz)
    return (triangle(vibrato(steady(hertz, seconds))) + breath) * swell(seconds, 0.1, 0.25)


def horn(hertz: float, seconds: float) -> Sound:
    return lowpass(saw(vibrato(steady(hertz, seconds), 0.003)), 4 * hertz) * swell(seconds, 0.03, 0.07)


def thud(hertz: float, seconds: float) -> Sound:
    return (sine(glide(hertz, hertz / 2, seconds)) + lowpass(noise(seconds), 5 * hertz)) * decay(seconds,
                                                                                                 6 / seconds)


def clatter(hertz: float, count: int, apart: float, fading: float = 0.85) -> Sound:
    knocks = zip(1 + 0.35 * noise(0.01, 3)[:count], noise(0.01, 4))
    return mix(*(delayed(struck(hertz * pitch, 0.08, (1, 2.3, 3.7), 45) * fading ** i,
                         apart * (i + 0.4 * late + 0.4))
                 for i, (pitch, late) in enumerate(knocks)))


def rush(low: float, high: float, seconds: float) -> Sound:
    return bandpass(noise(seconds), low, high) * swell(seconds, 0.6 * seconds, 0.4 * seconds) ** 2


def arpeggio(notes: str, apart: float) -> Sound:
    return mix(*(delayed(harp(hertz_of(note), -0.7), i * apart) for i, note in enumerate(notes.split())))


def theme() -> Sound:
    """A lament in D dorian, in three."""
    song = Song(tempo=90, beats=48)
    song.play(strings, "D2+A2+F3 C2+G2+E3 Bb1+F2+D3 A1+E2+C#3", step=6, volume=0.2)
    chords = ("D3 A3 F4 A3 E4 A3 ", "C3 G3 E4 G3 D4 G3 ", "Bb2 F3 D4 F3 C4 F3 ", "A2 E3 C#4 E3 A3 E3 ")
    song.play(harp, "".join(2 * chord for chord in chords), step=0.5, volume=0.2)
    song.play(flute, "A4 - D5 F5 - E5 | E5 - - G4 - C5 | D5 - F5 D5 - Bb4 | A4 - - - - .", volume=0.13,
              start=24)
    song.drum(thud(80, 0.7), "x..........o", step=0.5, volume=0.3)
    return song.loop(echo=2.8, wet=0.55)


def boss() -> Sound:
    song = Song(tempo=132, beats=32)
    song.play(horn, "D2 D2 D3 D2 D2 C3 D2 A2 " * 2 + "Bb1 Bb1 Bb2 Bb1 Bb1 F2 Bb1 G2 A1 A1 A2 A1 C#2 E2 G2 A2",
              step=0.5, volume=0.35)
    song.play(horn, "D4+A3 - - F4 E4 - D4 A3 | Bb3+F4 - - G4 A4+E4 - C#4 -", volume=0.2, start=16)
    song.play(strings, "D3+A3 D3+F3 D3+Bb3 C#3+A3", step=4, volume=0.2)
    song.drum(thud(100, 0.4), "x.o.x..ox.o.x.xx", volume=0.5)
    song.drum(struck(740, 0.4, (1, 2.76, 5.4), 9), "....x.......x...", volume=0.12)
    return song.loop(echo=1.5)


def effects() -> dict[str, tuple[Sound, float]]:
    """Each with its peak."""
    growl = distort(saw(vibrato(glide(80, 44, 1.5), 0.2, 31)) + noise(1.5), 4)
    hinge = bandpass(saw(vibrato(glide(42, 75, 0.9), 0.2, 3)), 500, 1100)
    gulps = [delayed(sine(glide(220, 520, 0.09)) * decay(0.09, 15), 0.13 * i) for i in range(3)]
    return {
        "step": (mix(thud(130, 0.07), 0.15 * clatter(2400, 1, 0.02)), 0.16),
        "swing": (rush(700, 3200, 0.24), 0.4),
        "roll": (mix(rush(200, 900, 0.6), 0.1 * clatter(2100, 5, 0.08)), 0.3),
        "hit": (mix(thud(190, 0.13), clatter(800, 3, 0.015), 0.3 * struck(1900, 0.25, (1, 1.5), 16)), 0.7),
        "hurt": (mix(distort(thud(140, 0.2), 3), 0.4 * struck(620, 0.25, (1, 2.7), 14)), 0.6),
        "rattle": (clatter(1100, 7, 0.045, 0.95), 0.35),
        "bones": (clatter(700, 12, 0.06), 0.6),
        "smash": (mix(clatter(2300, 8, 0.03), noise(0.2) * decay(0.2, 22)), 0.5),
        "bolt": (sine(vibrato(glide(1200, 300, 0.4), 0.12, 33)) * decay(0.4, 6), 0.4),
        "blast": (distort(thud(70, 0.9), 5) * decay(0.9, 2), 0.9),
        "roar": (reverb(lowpass(growl, 900) * swell(1.5, 0.15, 0.8), 0.7), 0.9),
        "blade": (rush(150, 1100, 0.45), 0.45),
        "creak": (hinge * swell(0.9, 0.1, 0.3), 0.45),
        "gate": (mix(clatter(420, 24, 0.08, 0.99), lowpass(noise(2), 150) * swell(2, 0.1, 0.3) * 4), 0.6),
        "cart": (looped(mix(6 * lowpass(noise(1), 140), clatter(300, 8, 0.125, 1)), 1), 0.6),
        "splash": (bandpass(noise(0.7), 400, 3000) * decay(0.7, 6), 0.5),
        "fire": (normalized(lowpass(noise(2.3), 300)) + normalized(bandpass(noise(2.3, 2) ** 401, 1000,
                                                                            4500)), 0.3),
        "drink": (mix(*gulps), 0.45),
        "coin": (mix(struck(1976, 0.1, rate=12), delayed(struck(2637, 0.35, rate=10), 0.07)), 0.25),
        "found": (arpeggio("D5 A5 D6", 0.07), 0.45),
        "win": (reverb(arpeggio("D4 F#4 A4 D5 F#5 A5 D6", 0.16), 1.2), 0.8),
        "lose": (reverb(arpeggio("A3 F3 E3 D3", 0.45), 1.2), 0.8),
    }


write(ASSETS / "theme.ogg", theme(), peak=0.45, quality=0)
write(ASSETS / "boss.ogg", boss(), peak=0.6, quality=0)
for name, (sound, peak) in effects().items():
    write(ASSETS / f"{name}.ogg", sound, peak)
