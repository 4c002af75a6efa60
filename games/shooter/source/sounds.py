"""Synthesises the effects and the music."""

from pathlib import Path

from kit.song import Song, hertz_of
from kit.synth import (Sound, bandpass, decay, delayed, distort, glide, highpass, lowpass, mix, noise,
                       reverb, saw, sine, square, steady, struck, swell, vibrato, write)

ASSETS = Path(__file__).parents[1] / "assets"


def bang(seconds: float, cutoff: float, thump: float) -> Sound:
    blast = mix(2 * lowpass(noise(seconds), cutoff), sine(glide(thump, 35, seconds)))
    return distort(blast * decay(seconds, 6 / seconds), 3)


def growl(start: float, end: float, seconds: float) -> Sound:
    voice = saw(vibrato(glide(start, end, seconds), 0.15, 31)) + 0.5 * noise(seconds)
    return distort(bandpass(voice, 150, 1300), 3) * swell(seconds, 0.02, seconds * 0.7)


def jingle(notes: str, step: float) -> Sound:
    return mix(*(delayed(square(steady(hertz_of(note), step * 3), 0.25) * decay(step * 3, 1 / step), i * step)
                 for i, note in enumerate(notes.split())))


def guitar(hertz: float, seconds: float) -> Sound:
    strings = mix(*(saw(steady(hertz * ratio, seconds)) for ratio in (1, 1.006, 1.498, 0.5)))
    return lowpass(distort(strings, 6), 1900) * decay(seconds, 3)


def lead(hertz: float, seconds: float) -> Sound:
    return lowpass(square(vibrato(steady(hertz, seconds)), 0.3), 2600) * swell(seconds, 0.01, 0.08)


def music(tempo: int, riff: str, tune: str) -> Sound:
    song = Song(tempo, beats=64)
    song.play(guitar, riff, step=0.5, volume=0.5)
    song.play(lead, tune, volume=0.2, start=32)
    song.drum(sine(glide(140, 40, 0.16)) * decay(0.16, 14), "x... ..x. x.x. ....", volume=0.9)
    song.drum(bandpass(noise(0.18), 250, 6000) * decay(0.18, 20), ".... x... .... x..o", volume=0.9)
    song.drum(highpass(noise(0.05), 6000) * decay(0.05, 60), "x.o.", volume=0.25, start=16)
    song.drum(struck(523, 0.8, (1, 2.76, 5.4)), "x.......", step=1, volume=0.15)
    return song.loop(echo=0.9, wet=0.2)


def main() -> None:
    click = bandpass(noise(0.06), 900, 4000) * decay(0.06, 55)
    effects = {
        "pistol": bang(0.25, 3500, 260),
        "shotgun": mix(bang(0.6, 1900, 140), delayed(click, 0.45), delayed(click, 0.6)),
        "blast": bang(1.3, 500, 90),
        "bolt": saw(glide(1100, 140, 0.3)) * decay(0.3, 9),
        "alert": growl(90, 170, 0.45),
        "death": growl(210, 45, 0.8),
        "hurt": growl(190, 110, 0.2),
        "door": mix(lowpass(saw(glide(50, 85, 0.7)) + noise(0.7), 700) * swell(0.7, 0.05, 0.2),
                    delayed(0.5 * bang(0.2, 500, 90), 0.6)),
        "pickup": jingle("E5 B5", 0.05),
        "key": jingle("E5 G5 B5 E6", 0.08),
        "win": jingle("E4 G#4 B4 E5 B4 E5 G#5 B5", 0.14),
        "lose": jingle("E4 Bb3 G3 E3 Bb2", 0.25),
    }
    for name, sound in effects.items():
        write(ASSETS / f"{name}.ogg", reverb(sound, 0.5, 0.2))
    write(ASSETS / "foundry.ogg", peak=0.5, quality=0, sound=music(
        138,
        "E2 E2 G2 E2 E2 A2 E2 E2 | Bb2 - A2 E2 G2 - D2 - | E2 E2 G2 E2 E2 A2 E2 E2 | C3 - B2 - G2 F#2 F2 -",
        "E4 - - G4 | Bb4 - A4 G4 | E4 - - B4 | C5 B4 G4 F4"))
    write(ASSETS / "vats.ogg", peak=0.5, quality=0, sound=music(
        152,
        "D2 D2 D2 Eb2 - D2 D2 F2 | - D2 D2 Ab2 - G2 F2 Eb2 | D2 D2 D2 Eb2 - D2 D2 F2 | Bb2 - - A2 - - C#2 -",
        "D5 - A4 - | Ab4 - G4 F4 | D4 - F4 A4 | Bb4 - A4 -"))


if __name__ == "__main__":
    main()
