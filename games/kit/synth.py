"""A small synthesiser. A sound is a numpy array of mono samples from -1 to 1.

    zap = saw(glide(900, 120, 0.3)) * decay(0.3, 12)
    write(Path("zap.ogg"), reverb(mix(zap, lowpass(noise(0.1), 800)), 0.8))
"""

import subprocess
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Sound = NDArray[np.float64]
RATE = 32000  # samples a second
CLICK_SECONDS = 0.003  # a rise or fall shorter than this is heard as a click


def times(seconds: float) -> Sound:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


# ---- Pitches: a frequency in Hz for each sample

def steady(hertz: float, seconds: float) -> Sound:
    return np.full_like(times(seconds), hertz)


def glide(start: float, end: float, seconds: float) -> Sound:
    return np.geomspace(start, end, len(times(seconds)))


def vibrato(pitch: Sound, depth: float = 0.006, hertz: float = 5) -> Sound:
    return pitch * (1 + depth * sine(np.full_like(pitch, hertz)))


# ---- Sources

def phase(pitch: Sound) -> Sound:
    return np.asarray(np.cumsum(pitch / RATE) % 1)


def sine(pitch: Sound) -> Sound:
    return np.asarray(np.sin(2 * np.pi * phase(pitch)))


def saw(pitch: Sound) -> Sound:
    return 2 * phase(pitch) - 1


def square(pitch: Sound, duty: float = 0.5) -> Sound:
    return np.where(phase(pitch) < duty, 1.0, -1.0)


def triangle(pitch: Sound) -> Sound:
    return np.asarray(2 * np.abs(saw(pitch)) - 1)


def noise(seconds: float, seed: int = 0) -> Sound:
    return np.random.default_rng(seed).uniform(-1, 1, len(times(seconds)))


def struck(hertz: float, seconds: float, partials: tuple[float, ...] = (1, 2, 3, 4),
           rate: float = 4) -> Sound:
    """Partials that die the sooner the higher they are: a string, or with uneven ones a bell."""
    return mix(*(sine(steady(hertz * ratio, seconds)) * decay(seconds, rate * ratio ** 0.7) / ratio
                 for ratio in partials if hertz * ratio < RATE / 2))


# ---- Envelopes, to multiply a sound by

def swell(seconds: float, attack: float, release: float) -> Sound:
    now = times(seconds)
    return np.asarray(np.clip(now / attack, 0, 1) * np.clip((seconds - now) / release, 0, 1))


def decay(seconds: float, rate: float) -> Sound:
    return np.asarray(np.exp(-rate * times(seconds)) * swell(seconds, CLICK_SECONDS, seconds / 5))


# ---- Effects. The filters treat a sound as a loop, so put the envelope on afterwards.

def filtered(sound: Sound, gain: Callable[[Sound], Sound]) -> Sound:
    return np.fft.irfft(np.fft.rfft(sound) * gain(np.fft.rfftfreq(len(sound), 1 / RATE)), len(sound))


def lowpass(sound: Sound, cutoff: float) -> Sound:
    return filtered(sound, lambda hertz: np.asarray(1 / np.sqrt(1 + (hertz / cutoff) ** 4)))


def highpass(sound: Sound, cutoff: float) -> Sound:
    return filtered(sound, lambda hertz: np.asarray(np.sqrt(1 - 1 / (1 + (hertz / cutoff) ** 4))))


def bandpass(sound: Sound, low: float, high: float) -> Sound:
    return highpass(lowpass(sound, high), low)


def normalized(sound: Sound, peak: float = 1) -> Sound:
    return sound * (peak / float(np.abs(sound).max()))


def distort(sound: Sound, drive: float) -> Sound:
    return np.asarray(np.tanh(normalized(sound, drive)))


def reverb(sound: Sound, seconds: float, wet: float = 0.3) -> Sound:
    """Convolves with fading noise, which makes the sound longer by `seconds`."""
    room = lowpass(noise(seconds, seed=7), 3500) * decay(seconds, 6 / seconds)
    length = len(sound) + len(room)
    padded = 1 << length.bit_length()
    echo = np.fft.irfft(np.fft.rfft(sound, padded) * np.fft.rfft(room / np.linalg.norm(room), padded))
    return mix(sound, wet * echo[:length])


# ---- Putting sounds together

def delayed(sound: Sound, seconds: float) -> Sound:
    return np.concatenate([0 * times(seconds), sound])


def mix(*sounds: Sound) -> Sound:
    total = np.zeros(max(len(sound) for sound in sounds))
    for sound in sounds:
        total[:len(sound)] += sound
    return total


def looped(sound: Sound, seconds: float) -> Sound:
    """Lays what rings on after `seconds` over the start, so that it repeats without a seam."""
    length = len(times(seconds))
    return np.asarray(np.pad(sound, (0, -len(sound) % length)).reshape(-1, length).sum(axis=0))


def write(path: Path, sound: Sound, peak: float = 0.8, quality: float = 1) -> None:
    """Scales the sound to `peak`, and encodes it as Ogg Vorbis: about 5 KB a second."""
    samples = (normalized(sound, peak) * 32767).astype("<i2")
    subprocess.run(["oggenc", "--quiet", "--raw", "--raw-chan=1", f"--raw-rate={RATE}", "--serial=1",
                    f"--quality={quality}", f"--output={path}", "-"], input=samples.tobytes(), check=True)
