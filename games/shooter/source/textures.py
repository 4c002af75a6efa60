"""Paints the walls, floors and doors, at 32 pixels a metre. Each is a field of shades, put through a ramp."""

import sys
from pathlib import Path
from typing import Any

import numpy as np
from kit.picture import Picture, rgba, write_png

SIZE = 128
ROWS, COLUMNS = np.indices((SIZE, SIZE))
TEAL = "0E1420 172836 21404C 2F5C64 47807F 76AFA0"
BRICK = "1A0F1A 341A22 552826 7A3C2C A05A38 C88450"
GREY = "111019 1F1F2C 313343 474B5C 656B7A 9298A2"
VIOLET = "120C1E 231836 382650 52396A 735488 A07EAA"
FIRE = "14080C 581010 B02C0C F06414 FFA830 FFF0A0"
OOZE = "06120E 0C3A20 1C7A28 48C030 98F048 E8FFB0"
GOLD = "1E1210 55300F 96601A D09A28 F4CC50 FFF4B0"
dice = np.random.default_rng(5)


def blotches(size: float) -> Any:
    """Noise that repeats, with features of about `size` pixels and a deviation of 1."""
    waves = np.fft.fftfreq(SIZE, 1)
    gain = np.exp(-(size * np.hypot(*np.meshgrid(waves, waves))) ** 2)
    field = np.fft.ifft2(np.fft.fft2(dice.normal(size=(SIZE, SIZE))) * gain).real
    return field / field.std()


def blocks(width: int, height: int, stagger: int = 0, rivets: bool = False) -> Any:
    across = (COLUMNS + ROWS // height * stagger) % SIZE
    x, y = across % width, ROWS % height
    shades = dice.uniform(2.6, 3.7, (SIZE, SIZE))[ROWS // height, across // width] + 0.25 * blotches(6)
    shades += 1.0 * ((x == 1) | (y == 1)) - 1.0 * ((x == width - 1) | (y == height - 1))
    if rivets:
        in_line = np.isin(x, (4, width - 5))
        shades += in_line * (2.0 * np.isin(y, (4, height - 6)) - 2.0 * np.isin(y, (5, height - 5)))
    return np.where((x == 0) | (y == 0), 0.8, shades)


def paint(shades: Any, ramp: str) -> Picture:
    colors = np.array([rgba(color)[:3] for color in ramp.split()])
    return np.asarray(colors[np.clip(shades + 0.12 * dice.normal(size=shades.shape), 0, 5).astype(int)])


def pipe(picture: Picture, top: int, girth: int, ramp: str) -> None:
    shine = np.interp(ROWS, [top, top + girth / 3, top + girth - 1], [2.5, 5, 0.5]) - 1.5 * (COLUMNS % 32 < 2)
    picture[top:top + girth] = paint(shine, ramp)[top:top + girth]


def stripes(picture: Picture, top: int, bottom: int) -> None:
    picture[top:bottom] = paint(((ROWS + COLUMNS) // 8 % 2) * 3.3 + 0.3 * blotches(5), GOLD)[top:bottom]


def plating() -> Picture:
    shades = blocks(32, 48, rivets=True)
    shades -= 2 * ((COLUMNS % 64 > 7) & (COLUMNS % 64 < 25) & (abs(ROWS - 66) < 9) & (ROWS % 3 == 0))
    picture = paint(shades, TEAL)
    picture[96:] = paint(blocks(16, 32) - 0.7, GREY)[96:]
    stripes(picture, 96, 102)
    pipe(picture, 18, 9, BRICK)
    pipe(picture, 30, 5, GREY)
    return picture


def masonry(ramp: str, width: int, height: int, stain: str) -> Picture:
    shades = blocks(width, height, width // 2)
    picture = np.where((blotches(14) + ROWS / 40 > 3.1)[..., None], paint(shades - 1.6, stain),
                       paint(shades, ramp))
    pipe(picture, 24, 6, GREY)
    pipe(picture, 120, 8, GREY)
    return picture


def furnace(ramp: str) -> Picture:
    """An arch with bars, in each 2 m."""
    arch = np.hypot(COLUMNS % 64 - 31.5, np.maximum(56 - ROWS, 0))
    opening = (arch < 23) & (ROWS < 108) & (COLUMNS % 8 > 1) & (ROWS % 28 > 1)
    glow = paint((ROWS - 10) / 21 + 0.5 * blotches(9), ramp)
    return np.where(opening[..., None], glow, paint(blocks(16, 16) - 2.2 + 1.2 * (abs(arch - 25) < 2), GREY))


def door(ramp: str, keyhole: bool = False) -> Picture:
    """Its middle is at the picture's left edge, and it is 3 m high."""
    x = np.minimum(COLUMNS, SIZE - 1 - COLUMNS)
    ring = np.hypot(x, ROWS - 74)
    shades = np.where(ring < 15, 4.4 - 3.4 * (ring > 13), blocks(32, 16, rivets=True)) - 2 * (x > 28)
    hole = (np.hypot(x, ROWS - 70) < 4) | ((x < (ROWS - 66) / 4) & (ROWS < 83))
    arrow = (abs(ROWS - 70 - x) < 3) & (x < 8)
    picture = paint(np.where(hole if keyhole else arrow, 0, shades), ramp)
    stripes(picture, 114, 128)
    return picture


def crate() -> Picture:
    x, y = abs(COLUMNS - 23.5), abs(ROWS - 23.5)
    rim, brace = np.maximum(x, y), abs(x - y)
    planks = 2.5 - (COLUMNS % 6 == 0) - 1.5 * (brace < 4) + 2.8 * (brace < 3)
    return paint(np.where(rim > 18, 4.3 - 3 * (rim < 19), planks) + 0.25 * blotches(4), BRICK)[:48, :48]


def pool() -> Picture:
    depth = 2.4 - np.hypot(ROWS - 23.5, COLUMNS - 23.5) / 7 + 0.45 * blotches(12)
    colors = paint(np.minimum(depth * 2.5, 2.5) + (blotches(8) > 1.4),
                   "500810 7C0C16 A4141C DC4038 DC4038 DC4038")
    return np.dstack([colors, 255 * (depth > 0)])[:48, :48]


def write_all(folder: Path) -> None:
    """These end up inside the levels."""
    tread = ((ROWS + COLUMNS) % 8 == 0) & (ROWS % 8 < 3)
    pictures = {
        "plating": plating(), "brick": masonry(BRICK, 16, 8, GREY), "furnace": furnace(FIRE),
        "stone": masonry(VIOLET, 32, 16, OOZE), "vat": furnace(OOZE), "crate": crate(),
        "deck": paint(blocks(32, 32, rivets=True) + tread, GREY), "flags": paint(blocks(32, 32, 16), GREY),
        "roof": paint(blocks(64, 16) - 0.8, GREY), "girder": paint(blocks(16, 32, rivets=True), GREY),
        "slag": paint(4.9 - 2 * abs(blotches(18)), FIRE), "ooze": paint(4.4 - 1.6 * abs(blotches(18)), OOZE),
        "door": door(TEAL), "gate": door(GOLD, keyhole=True), "seal": door(FIRE),
    }
    for name, picture in pictures.items():
        write_png(folder / f"{name}.png", picture)


if __name__ == "__main__":
    write_all(Path(sys.argv[1]))
    write_png(Path(__file__).parents[1] / "assets" / "pool.png", pool())
