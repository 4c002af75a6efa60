"""Makes the music, the sounds and the one picture of the head-up display."""

from pathlib import Path

import numpy as np
from kit.picture import rgba, write_png
from kit.song import Song, hertz_of
from kit.synth import (Sound, bandpass, decay, delayed, distort, glide, lowpass, mix, noise, normalized,
                       reverb, saw, sine, steady, struck, swell, triangle, vibrato, write)

ASSETS = Path(__file__).parents[1] / "assets"


def drone(hertz: float, seconds: float) -> Sound:
    seconds += 1.5
    voices = mix(*(saw(steady(hertz * detune, seconds)) for detune in (0.997, 1, 1.004)))
    return lowpass(voices, 420) * swell(seconds, 1.5, 1.5)


def harp(hertz: float, seconds: float) -> Sound:
    return struck(hertz, seconds + 1.2, (1, 2, 3, 4, 5, 6), 3)


def flute(hertz: float, seconds: float) -> Sound:
    breath = bandpass(noise(seconds), hertz, 3 * hertz)
    tone = lowpass(triangle(vibrato(steady(hertz, seconds))), 1800)
    return (tone + 0.3 * breath) * swell(seconds, 0.09, 0.2)


def thud(hertz: float, seconds: float) -> Sound:
    body = sine(glide(hertz, hertz / 2, seconds)) + lowpass(noise(seconds), 8 * hertz)
    return body * decay(seconds, 6 / seconds)


def bells(notes: str, apart: float, ring: float) -> Sound:
    return reverb(mix(*(delayed(struck(hertz_of(note), ring, (1, 2, 2.76, 5.4), 4 / ring), i * apart)
                        for i, note in enumerate(notes.split()))), 1)


def crackle(seconds: float, rarity: int) -> Sound:
    return normalized(bandpass(noise(seconds, 1) ** rarity * noise(seconds, 2) ** rarity, 900, 5000))


def theme() -> Sound:
    """In D Phrygian dominant."""
    song = Song(tempo=80, beats=64)
    song.play(drone, "D2+A2 - Eb2+Bb2 D2+A2 | G2+D3 C2+G2 Eb2+Bb2 D2+A2", step=4, volume=0.16)
    tonic, second = "D3 A3 D4 A3 F#4 D4 A3 . ", "Eb3 Bb3 Eb4 Bb3 G4 Eb4 Bb3 . "
    fourth, seventh = "G3 Bb3 D4 Bb3 G4 D4 Bb3 . ", "C3 G3 C4 G3 Eb4 C4 G3 . "
    song.play(harp, 2 * tonic + second + tonic + fourth + seventh + second + tonic, step=0.5, volume=0.17)
    song.play(flute, "A4 - - - Bb4 A4 G4 F#4 | A4 - - - - - . . | G4 - Bb4 - Eb5 - D5 C5 | D5 - - - - - . . |"
              "D5 - Bb4 - G4 - A4 Bb4 | C5 - - - Bb4 A4 G4 - | G4 - F#4 G4 Eb4 - - - | D4 - - - - - . .",
              step=0.5, volume=0.24, start=32)
    song.drum(thud(110, 0.5), "x.....o.x.......", volume=0.45, start=16)
    song.drum(thud(330, 0.1), "....x......ox..o", volume=0.15, start=16)
    return song.loop(echo=2.5, wet=0.5)


def effects() -> dict[str, tuple[Sound, float]]:
    """Each with its peak."""
    bubbles = mix(*(delayed(sine(glide(hertz, 2.4 * hertz, 0.14)) * decay(0.14, 18), when)
                    for hertz, when in ((70, 0.2), (110, 0.9), (85, 1.3), (140, 2.2), (95, 2.7), (75, 3.5))))
    grind = distort(lowpass(noise(4), 260), 3) * (1 + 0.4 * sine(steady(11, 4))) * swell(4, 0.3, 0.4)
    return {
        "lava": (mix(normalized(lowpass(noise(4), 220)), 0.4 * bubbles), 0.6),
        "fire": (mix(crackle(3, 61), 0.4 * normalized(lowpass(noise(3), 500))), 0.4),
        "hum": (mix(*(sine(steady(hertz, 2)) for hertz in (294, 295, 440, 588.5))), 0.3),
        "splash": (mix(thud(130, 0.35), 0.25 * bandpass(noise(0.6), 1500, 5000) * decay(0.6, 6)), 0.45),
        "jump": (bandpass(noise(0.2), 300, 1400) * swell(0.2, 0.05, 0.14), 0.2),
        "land": (thud(140, 0.16), 0.4),
        "burn": (mix(thud(180, 0.3), (crackle(0.8, 9) + 0.3 * noise(0.8)) * decay(0.8, 4)), 0.8),
        "take": (bells("A4 D5", 0.07, 0.5), 0.5),
        "place": (mix(3 * thud(100, 0.4), bells("D4 A4", 0.1, 1)), 0.8),
        "reveal": (bells("D4 F#4 A4 D5 F#5 A5", 0.13, 1.6), 0.7),
        "grind": (mix(grind, delayed(2 * thud(70, 0.8), 3.8)), 0.9),
        "win": (bells("D4 A4 D5 F#5 E5 F#5 A5 D6", 0.2, 2), 0.8),
        "lose": (mix(bells("A3 G3 Eb3 D3", 0.45, 2), 0.6 * drone(hertz_of("D2"), 2)), 0.8),
    }


def ankh() -> None:
    """Drawn from distances, which gives smooth edges and an outline."""
    y, x = np.mgrid[0:96, 0:64] - np.array([0, 31.5])[:, None, None]
    loop = np.abs(np.hypot(x, (y - 25) * 0.8) - 12) - 4
    arms = np.maximum(np.abs(x) - 26, np.abs(y - 47) - 3 - np.abs(x) / 9)
    stem = np.maximum(np.abs(y - 67) - 23, np.abs(x) - 3 - (y - 44) / 12)
    outside = np.minimum(loop, np.minimum(arms, stem))
    picture = np.clip(0.5 - outside, 0.1, 1)[..., None] * rgba("FFC65C")
    picture[..., 3] = 255 * np.clip(4 - outside, 0, 1)
    write_png(ASSETS / "ankh.png", picture)


ankh()
write(ASSETS / "theme.ogg", theme(), peak=0.6, quality=0)
for name, (sound, peak) in effects().items():
    write(ASSETS / f"{name}.ogg", sound, peak)
