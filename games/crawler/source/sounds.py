"""Makes the music and the sounds."""

from pathlib import Path

from kit.song import Song, hertz_of
from kit.synth import (Sound, bandpass, decay, delayed, distort, glide, lowpass, mix, noise, normalized,
                       reverb, saw, sine, steady, struck, swell, vibrato, write)

ASSETS = Path(__file__).parents[1] / "assets"


def choir(hertz: float, seconds: float) -> Sound:
    seconds += 0.8
    voices = mix(*(saw(vibrato(steady(hertz * detune, seconds), hertz=rate))
                   for detune, rate in ((0.996, 4.3), (1, 5), (1.005, 5.6))))
    return bandpass(voices, 250, 800) * swell(seconds, 0.8, 0.9)


def lute(hertz: float, seconds: float) -> Sound:
    return struck(hertz, seconds + 1, (1, 2, 3, 4, 5, 7), 3.5)


def bell(hertz: float, seconds: float) -> Sound:
    return struck(hertz, seconds + 1.5, (0.5, 1, 1.19, 2, 3.01), 1.8)


def cello(hertz: float, seconds: float) -> Sound:
    return lowpass(saw(steady(hertz, seconds)), 900) * swell(seconds, 0.015, 0.08)


def drum(hertz: float, seconds: float) -> Sound:
    skin = sine(glide(hertz, 0.45 * hertz, seconds))
    return (skin + lowpass(noise(seconds), 700)) * decay(seconds, 7 / seconds)


def rattle(hertz: float, count: int, apart: float) -> Sound:
    """Dry clicks at uneven pitches."""
    pitches = hertz * (1 + 0.4 * noise(0.01)[:count])
    return mix(*(delayed(struck(pitch, 0.07, (1, 1.7, 2.9), 55) * 0.8 ** i, i * apart)
                 for i, pitch in enumerate(pitches)))


def whoosh(seconds: float) -> Sound:
    return bandpass(noise(seconds), 600, 2600) * swell(seconds, 0.4 * seconds, 0.6 * seconds) ** 2


def peal(notes: str, apart: float) -> Sound:
    bells = [delayed(bell(hertz_of(note), 0), i * apart) for i, note in enumerate(notes.split())]
    return reverb(mix(*bells), 0.6)


def theme() -> Sound:
    """A slow walk in A minor."""
    song = Song(tempo=84, beats=48)
    song.play(choir, "A2+E3+C4 F2+F3+C4 D3+F3+A3 E2+E3+G#3", step=6, volume=0.16)
    chords = ("A2 E3 A3 C4 B3 E3 ", "F2 C3 A3 C4 A3 F3 ", "D3 A3 D4 F4 E4 A3 ", "E2 B2 G#3 B3 F3 E3 ")
    song.play(lute, "".join(2 * chord for chord in chords), step=0.5, volume=0.24)
    song.play(bell, "E5 - - C5 - B4 | A4 - - C5 - - | D5 - - F5 - E5 | B4 - - G#4 - -", volume=0.09, start=24)
    song.drum(drum(95, 0.6), "x....ox.....", step=0.5, volume=0.4)
    return song.loop(echo=2.5, wet=0.5)


def boss() -> Sound:
    song = Song(tempo=138, beats=32)
    song.play(cello, "A1 A2 A1 A1 Bb2 A1 A2 G2 " * 2 + "F1 F2 F1 F1 G#2 F1 F2 D2 E1 E2 E1 E1 F2 E1 G#2 B2",
              step=0.5, volume=0.4)
    song.play(choir, "A3+E4 Bb3+E4 A3+F4 G#3+E4 | A3+A4 C4+Bb4 D4+A4 B3+G#4", step=4, volume=0.22)
    song.play(bell, "A4 E4", step=8, volume=0.14)
    song.drum(drum(105, 0.4), "x..o..x.x...x.oo", volume=0.5)
    song.drum(rattle(1300, 2, 0.02), "....x.......x..o", volume=0.2)
    return song.loop(echo=1.4)


def effects() -> dict[str, tuple[Sound, float]]:
    """Each with its peak."""
    growl = distort(saw(vibrato(glide(95, 48, 1.2), 0.15, 27)) + noise(1.2), 3)
    crackle = normalized(bandpass(noise(2, 1) ** 301, 900, 4000))
    return {
        "swing": (whoosh(0.2), 0.35),
        "whirl": (mix(drum(130, 0.5), *(delayed(3 * whoosh(0.22), 0.12 * i) for i in range(3))), 0.7),
        "crack": (mix(rattle(900, 6, 0.035), drum(200, 0.1)), 0.55),
        "smash": (mix(rattle(2100, 8, 0.03), noise(0.2) * decay(0.2, 25)), 0.6),
        "hurt": (distort(drum(170, 0.16), 3), 0.4),
        "bolt": (sine(vibrato(glide(950, 240, 0.35), 0.1, 40)) * decay(0.35, 7), 0.4),
        "slam": (reverb(distort(drum(85, 0.6), 4), 0.6), 0.9),
        "roar": (reverb(lowpass(growl, 1000) * swell(1.2, 0.12, 0.7), 0.8), 0.9),
        "fire": (normalized(lowpass(noise(2), 400)) + crackle / 2, 0.4),
        "potion": (peal("E5 A5", 0.08), 0.4),
        "open": (peal("A4 C#5 E5", 0.16), 0.7),
        "win": (peal("A4 E5 C#5 E5 A5", 0.22), 0.8),
        "lose": (peal("E4 C4 B3 A3", 0.45), 0.8),
    }


write(ASSETS / "theme.ogg", theme(), peak=0.55, quality=0)
write(ASSETS / "boss.ogg", boss(), peak=0.6, quality=0)
for name, (sound, peak) in effects().items():
    write(ASSETS / f"{name}.ogg", sound, peak)
