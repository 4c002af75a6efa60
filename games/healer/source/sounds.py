"""Makes the music and the sounds."""

from pathlib import Path

from kit.song import Song, hertz_of
from kit.synth import (Sound, bandpass, decay, delayed, distort, glide, highpass, lowpass, mix, noise, reverb,
                       saw, sine, square, steady, struck, swell, triangle, vibrato, write)

ASSETS = Path(__file__).parents[1] / "assets"
KICK = sine(glide(140, 40, 0.25)) * decay(0.25, 14)
TICK = highpass(noise(0.06), 5000) * decay(0.06, 60)
ANVIL = struck(620, 0.4, (1, 2.4, 3.9, 5.3), 12)


def celesta(hertz: float, seconds: float) -> Sound:
    return struck(hertz, seconds + 0.8, (1, 2, 4), 4)


def choir(hertz: float, seconds: float) -> Sound:
    return triangle(vibrato(steady(hertz, seconds + 0.5))) * swell(seconds + 0.5, 0.5, 0.7)


def bass(hertz: float, seconds: float) -> Sound:
    return lowpass(saw(steady(hertz, seconds)), 520) * decay(seconds, 4)


def reed(hertz: float, seconds: float) -> Sound:
    return lowpass(square(vibrato(steady(hertz, seconds)), 0.3), 1900) * swell(seconds, 0.02, 0.08)


def chime(notes: str, apart: float) -> Sound:
    bells = [delayed(celesta(hertz_of(note), 0), i * apart) for i, note in enumerate(notes.split())]
    return reverb(mix(*bells), 0.7)


def garden() -> Sound:
    """A waltz in A minor."""
    song = Song(tempo=120, beats=48)
    song.play(choir, "A3+C4+E4 F3+A3+C4 G3+C4+E4 G3+B3+D4 A3+C4+E4 F3+A3+D4 F3+A3+C4 E3+G#3+B3", 6, 0.09)
    song.play(bass, "A2 F2 C3 G2 A2 D2 F2 E2", step=6, volume=0.4)
    song.play(celesta, "E5 - A5 G5 E5 C5 | A4 - C5 F5 - - | E5 - G5 E5 D5 C5 | D5 - B4 G4 - - |"
              "E5 - A5 B5 C6 B5 | A5 - F5 D5 - - | C5 D5 E5 F5 E5 C5 | B4 - G#4 E4 - -", volume=0.3)
    song.drum(KICK, "x.....", step=0.5, volume=0.3)
    song.drum(TICK, "..x.xo", step=0.5, volume=0.12)
    return song.loop(echo=2, wet=0.45)


def forge() -> Sound:
    song = Song(tempo=104, beats=32)
    song.play(bass, 2 * "D2 D2 D3 D2 " + 2 * "Bb1 Bb1 Bb2 Bb1 " + 2 * "G2 G2 G3 G2 " + 2 * "A2 A2 E2 A2 ",
              0.5, 0.5)
    song.play(choir, "D4+F4+A4 D4+F4+Bb4 D4+G4+Bb4 C#4+E4+A4", step=4, volume=0.07)
    song.play(reed, "D5 - - A4 F5 - E5 D5 | F5 - - - D5 - . . | G5 - - F5 D5 - Bb4 D5 | E5 - C#5 - A4 - . .",
              step=0.5, volume=0.13, start=16)
    song.drum(KICK, "x.....o.x.......", volume=0.5)
    song.drum(ANVIL, "....x.......x..o", volume=0.12)
    return song.loop(echo=1.5)


def boss() -> Sound:
    song = Song(tempo=152, beats=32)
    song.play(bass, "E2 E2 E3 E2 E2 G2 E2 F2 " * 2 + "C2 C2 C3 C2 C2 E2 C2 G2 B1 B1 B2 B1 D#2 F#2 A2 B2",
              0.5, 0.6)
    song.play(reed, "E4 - - G4 - - B4 - | Bb4 - A4 - G4 - F4 - | E4 - - G4 - - C5 - | B4 - - - D#5 - - - |"
              "E5 - - B4 - - G5 - | F5 - E5 - D5 - B4 - | C5 - - E5 - - G5 - | F#5 - D#5 - B4 - . .",
              0.5, 0.15)
    song.drum(KICK, "x...x...x...x.o.", volume=0.6)
    song.drum(TICK, "..x...xo", volume=0.25)
    song.drum(ANVIL, "....x...", volume=0.1)
    return song.loop(echo=0.9)


EFFECTS = {  # each with its peak
    "shoot": (sine(glide(1500, 700, 0.1)) * decay(0.1, 30), 0.16),
    "spit": (triangle(glide(200, 520, 0.16)) * decay(0.16, 14), 0.3),
    "hurt": (mix(KICK, lowpass(square(glide(260, 90, 0.2)), 1400) * decay(0.2, 12)), 0.55),
    "pop": (mix(sine(glide(300, 1100, 0.12)) * decay(0.12, 16),
                bandpass(noise(0.3), 800, 4000) * decay(0.3, 14)), 0.5),
    "heal": (chime("A4 E5 A5", 0.05), 0.5),
    "dash": (bandpass(noise(0.3), 600, 3500) * swell(0.3, 0.04, 0.25), 0.4),
    "boom": (mix(2 * KICK, distort(lowpass(noise(1.3), 420), 3) * decay(1.3, 4)), 0.9),
    "roar": (reverb(lowpass(distort(saw(vibrato(glide(110, 55, 1), 0.15, 28)), 4), 900)
                    * swell(1, 0.1, 0.5), 0.8), 0.7),
    "open": (chime("A4 C5 E5 A5 C6 E6", 0.09), 0.6),
    "win": (chime("A4 C#5 E5 A5 E5 A5 C#6 E6", 0.16), 0.8),
    "lose": (chime("E4 C4 B3 A3 E3", 0.32), 0.8),
}

for tune in (garden, forge, boss):
    write(ASSETS / f"{tune.__name__}.ogg", tune(), peak=0.5)
for name, (sound, peak) in EFFECTS.items():
    write(ASSETS / f"{name}.ogg", sound, peak)
