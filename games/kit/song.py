"""A sequencer for music that loops.

    song = Song(tempo=96, beats=32)
    song.play(lambda hertz, seconds: struck(hertz, seconds + 1), "D3 - F3+A3 . C#4 - - .", step=0.5)
    song.drum(kick, "x..o", step=0.25)
    write(Path("theme.ogg"), song.loop(echo=2))
"""

import re
from collections.abc import Callable
from functools import cache

import numpy as np

from .synth import RATE, Sound, looped, reverb, times

Instrument = Callable[[float, float], Sound]  # from a frequency and the seconds for which it is held

SEMITONES_FROM_A = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}
DRUM_STROKES = {"x": 1.0, "o": 0.5, ".": 0.0}


def hertz_of(note: str) -> float:
    """Of a name such as A4, C#3 or Bb2."""
    semitones = SEMITONES_FROM_A[note[0]] + note.count("#") - note.count("b")
    return float(440 * 2 ** (int(note[-1]) - 4 + semitones / 12))


class Song:
    """Times are in beats. A pattern repeats from `start` until `end`, which by default is the song's."""

    def __init__(self, tempo: float, beats: int) -> None:
        self.beat_seconds = 60 / tempo
        self.beats = beats
        self.samples = 0 * times(beats * self.beat_seconds)

    def put(self, sound: Sound, beat: float) -> None:
        first = round(beat * self.beat_seconds * RATE)
        self.samples[(first + np.arange(len(sound))) % len(self.samples)] += sound

    def play(self, instrument: Instrument, notes: str, step: float = 1, volume: float = 1, start: float = 0,
             end: float = 0) -> None:
        """Each word takes a step: a note, a chord joined by `+`, `-` to hold it, or `.` to rest."""
        voice = cache(instrument)
        phrases = [phrase.split() for phrase in re.findall(r"[^\s|-]+(?:[\s|]+-)*", notes.replace("|", " "))]
        beat = start
        while True:
            for chord, *held in phrases:
                if beat >= (end or self.beats):
                    return
                beats = step * (1 + len(held))
                for note in chord.split("+") if chord != "." else []:
                    self.put(volume * voice(hertz_of(note), beats * self.beat_seconds), beat)
                beat += beats

    def drum(self, sound: Sound, strokes: str, step: float = 0.25, volume: float = 1, start: float = 0,
             end: float = 0) -> None:
        """Each letter takes a step: `x` is loud, `o` is soft and `.` is silent. Spaces are for the eye."""
        pattern = [DRUM_STROKES[stroke] for stroke in strokes.replace(" ", "")]
        for i in range(round(((end or self.beats) - start) / step)):
            if force := pattern[i % len(pattern)]:
                self.put(volume * force * sound, start + i * step)

    def loop(self, echo: float = 1, wet: float = 0.3) -> Sound:
        """The song in a room that rings for `echo` seconds."""
        return looped(reverb(self.samples, echo, wet), self.beats * self.beat_seconds)
