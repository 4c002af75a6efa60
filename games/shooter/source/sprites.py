"""Draws the sprite sheets: the foes from eight sides, the guns in hand, and the things that lie about."""

import math
from collections.abc import Callable
from pathlib import Path

import numpy as np
from kit.clay import Piece, Point, ball, box, draw, limb, moved
from kit.picture import Picture, write_png

ASSETS = Path(__file__).parents[1] / "assets"
Model = list[Piece]
SIDES = (-1, 1)


def flare(at: Point, size: float, paint: str = "ember") -> Model:
    x, y, z = at
    rays = [(i * 0.7 + 0.2, size * (1 - i % 2 * 0.4)) for i in range(9)]
    tips = [(x + reach * math.cos(angle), y, z + reach * math.sin(angle)) for angle, reach in rays]
    return [ball(at, size * 0.42, paint), *(limb(at, tip, size * 0.24, 0.004, paint) for tip in tips)]


def legs(stride: float, apart: float, girth: float, paint: str) -> Model:
    model = []
    for side in SIDES:
        x, swing, lift = side * apart, 0.25 * side * stride, 0.2 * max(0, -side * stride)
        knee, ankle = (x * 1.2, swing - 0.1, 0.5 + lift), (x * 1.25, swing, 0.14 + lift)
        model += [limb((x, 0, 0.9), knee, girth, girth * 0.85, paint),
                  limb(knee, ankle, girth * 0.85, girth * 0.7, "iron"),
                  ball((knee[0], knee[1] - girth / 2, knee[2]), girth * 0.7, "steel"),
                  box((ankle[0], swing - 0.06, 0.06 + lift), (girth * 1.7, 0.34, 0.12), "iron")]
    return model


# ---- Foes. `stride` is from -1 to 1; `attack` is 0 at ease, 1 while aiming and 2 while firing.

def stoker(stride: float, attack: int) -> Model:
    model = [*legs(stride, 0.14, 0.125, "suit"), ball((0, 0, 1.22), 0.29, "suit", (1, 0.75, 1.25)),
             box((0, 0, 0.95), (0.5, 0.4, 0.09), "iron"), box((0, -0.18, 1.3), (0.3, 0.12, 0.24), "steel"),
             ball((0, 0, 1.7), 0.2, "suit"), ball((0, -0.08, 1.67), 0.16, "iron"),
             limb((0, -0.2, 1.6), (0, -0.27, 1.53), 0.06, 0.07, "steel")]
    grip = (0.08, -0.3, 1.3) if attack else (-0.3, -0.3, 1)
    muzzle = (0.03, -0.75, 1.33) if attack else (0.5, -0.36, 1.2)
    for side in SIDES:
        shoulder, elbow = (side * 0.33, 0, 1.45), (side * 0.42, -0.1, 1.15)
        hand = (side * 0.06, -0.4, 1.24) if attack else (side * 0.2, -0.37, 1.04 + side * 0.05)
        model += [ball(shoulder, 0.14, "steel"), limb(shoulder, elbow, 0.1, 0.09, "suit"),
                  limb(elbow, hand, 0.085, 0.07, "suit"), ball(hand, 0.08, "iron"),
                  ball((side * 0.08, -0.21, 1.71), 0.052, "venom"),
                  limb((side * 0.15, 0.27, 1.05), (side * 0.15, 0.27, 1.6), 0.11, 0.11, "moss")]
    model += [limb(grip, muzzle, 0.085, 0.06, "steel"), ball(muzzle, 0.085 if attack else 0.065, "venom")]
    return model + (flare((0.03, -0.85, 1.33), 0.4, "venom") if attack == 2 else [])


def watcher(stride: float, attack: int) -> Model:
    z = 1.4 + 0.05 * stride
    model = [ball((0, 0, z), 0.45, "flesh"), ball((0, -0.27, z + 0.1), 0.23, "bone", (1.15, 1, 0.85)),
             ball((0, -0.43, z + 0.1), 0.115, "ember"), box((0, -0.55, z + 0.1), (0.04, 0.02, 0.17), "iron"),
             ball((0, -0.3, z - 0.22), 0.15, "ember" if attack else "iron", (1.6, 0.9, 0.55 + 0.2 * attack))]
    for side in SIDES:
        bend = (side * 0.55, 0, z + 0.42)
        model += [limb((side * 0.3, 0, z + 0.25), bend, 0.1, 0.07, "bone"),
                  limb(bend, (side * 0.48, -0.1, z + 0.7), 0.07, 0.01, "bone"),
                  limb((0, -0.45, z + 0.24), (side * 0.28, -0.3, z + 0.33), 0.045, 0.06, "flesh")]
    for i in range(-2, 3):
        y, sway = 0.15 * (-1) ** i, 0.1 * stride * (-1) ** i
        bend = (i * 0.17 + sway, y, z - 0.7)
        model += [limb((i * 0.08, -0.43, z - 0.15), (i * 0.08, -0.45, z - 0.26), 0.03, 0.005, "bone"),
                  limb((i * 0.12, y, z - 0.3), bend, 0.08, 0.055, "flesh"),
                  limb(bend, (i * 0.15 - sway, y, z - 1.1 + abs(i) * 0.08), 0.055, 0.01, "flesh")]
    return model + (flare((0, -0.6, z - 0.22), 0.36) if attack == 2 else [])


def smelter(stride: float, attack: int) -> Model:
    model = [*legs(stride, 0.23, 0.17, "steel"), ball((0, 0, 1.25), 0.47, "iron", (1.05, 0.8, 1)),
             ball((0, -0.25, 1.17), 0.26, "ember", (1.1, 0.7, 1)), ball((0, -0.17, 1.72), 0.18, "bone"),
             box((0, -0.27, 1.57), (0.18, 0.14, 0.1), "bone")]
    model += [box((i * 0.11, -0.43, 1.17), (0.04, 0.04, 0.46), "iron") for i in range(-2, 3)]
    for side in SIDES:
        shoulder, elbow, horn = (side * 0.52, 0, 1.55), (side * 0.72, 0, 1.2), (side * 0.33, -0.2, 1.9)
        fist = (side * 0.62, -0.55, 1.3) if attack else (side * 0.75, -0.2 - side * stride * 0.15, 0.8)
        model += [ball(shoulder, 0.24, "blood"), limb(shoulder, elbow, 0.15, 0.13, "iron"),
                  limb(elbow, fist, 0.14, 0.18, "steel", cap=0), ball(fist, 0.12, "ember"),
                  limb(shoulder, (side * 0.82, 0, 1.92), 0.11, 0.01, "bone"),
                  ball((side * 0.075, -0.32, 1.73), 0.048, "blood"),
                  limb((side * 0.12, -0.17, 1.8), horn, 0.06, 0.05, "gold"),
                  limb(horn, (side * 0.26, -0.25, 2.14), 0.05, 0.008, "gold"),
                  *(flare((side * 0.62, -0.7, 1.3), 0.38) if attack == 2 else [])]
    return model


def foe_sheet(figure: Callable[[float, int], Model], size: int) -> Picture:
    """A row for each side: four steps, aim, fire, and three frames of falling."""
    poses = [figure(stride, 0) for stride in (0, 1, 0, -1)] + [figure(0, 1), figure(0, 2)]
    gore = [ball((x, -0.3, 0.05), 0.13, "blood", (1.6, 1, 0.9)) for x in (-0.4, 0.05, 0.35)]
    wound = flare((0, -0.5, 1.2), 0.42, "blood")
    falling = [moved(poses[1] + wound, pitch=-20), moved(poses[3] + wound, (0.3, 0, 0), pitch=-55, yaw=35),
               moved(poses[0], (0.95, 0, 0.14), pitch=-88, yaw=70, scale=(0.9, 1, 0.7)) + gore]
    fallen = [draw(pose, size, size, 2.2) for pose in falling]
    rows = [[draw(moved(pose, yaw=-45 * side), size, size, 2.2) for pose in poses] for side in range(8)]
    return np.vstack([np.hstack(row + fallen) for row in rows])


# ---- Guns point along +Y from the grip. They are several times life size, for the sake of detail.

def pistol() -> Model:
    return [box((0, 0.3, 0.2), (0.2, 0.95, 0.19), "steel"), box((0, 0.3, 0.3), (0.07, 0.9, 0.03), "iron"),
            box((0, 0.72, 0.34), (0.03, 0.06, 0.07), "ember"),
            box((0, -0.2, 0.17), (0.06, 0.08, 0.14), "iron"),
            *(box((side * 0.06, -0.12, 0.33), (0.045, 0.05, 0.06), "venom") for side in SIDES),
            *(box((0, 0.09 * i - 0.1, 0.2), (0.22, 0.03, 0.15), "iron") for i in range(4)),
            limb((0, 0, 0.1), (0, -0.12, -0.35), 0.1, 0.11, "iron")]


def shotgun() -> Model:
    return [*(limb((side * 0.085, 0.2, 0.2), (side * 0.085, 1.7, 0.2), 0.09, 0.09, "steel", cap=0)
              for side in SIDES),
            *(box((side * 0.09, -0.02, 0.29), (0.05, 0.1, 0.1), "iron") for side in SIDES),
            box((0, 0.1, 0.14), (0.36, 0.35, 0.26), "steel"), box((0, 0.3, 0.16), (0.39, 0.06, 0.28), "gold"),
            ball((0, 1.65, 0.31), 0.03, "ember"), limb((0, 0.4, 0.06), (0, 1.1, 0.06), 0.19, 0.17, "wood"),
            limb((0, -0.1, 0.08), (0, -0.7, -0.15), 0.14, 0.17, "wood")]


def hand(at: Point, side: int) -> Model:
    return moved([ball((side * 0.06, 0, 0), 0.19, "wood"),
                  limb((-side * 0.04, 0, 0.08), (-side * 0.15, 0.22, 0.16), 0.07, 0.055, "wood"),
                  *(ball((side * 0.15, 0.08 * i, 0.12), 0.06, "wood") for i in range(3)),
                  limb((side * 0.14, -0.15, -0.14), (side * 0.55, -0.5, -0.6), 0.18, 0.24, "moss")], at)


def gun_sheet(held: Model, muzzle: float, flash: float) -> Picture:
    """At rest, firing, and two frames of recoil."""
    poses = [(held, 3, 0), (held + flare((0, muzzle, 0.25), flash), 3, 0.04), (held, 17, 0.1),
             (held, 9, 0.05)]
    return np.hstack([draw(moved(model, (0.42, 1.9 - back, -1.02), pitch, 5), 192, 120, 1.9, lens=3)
                      for model, pitch, back in poses])


# ---- Things, in the order of FRAMES in levels.py

def things() -> list[Model]:
    medkit = [box((0, 0, 0.24), (0.66, 0.3, 0.44), "bone"), box((0, -0.16, 0.24), (0.32, 0.02, 0.1), "moss"),
              box((0, -0.16, 0.24), (0.1, 0.02, 0.32), "moss"), box((0, 0, 0.5), (0.26, 0.06, 0.07), "iron")]
    bullets = [box((0, 0, 0.13), (0.5, 0.25, 0.24), "moss"), box((0, -0.13, 0.13), (0.3, 0.02, 0.07), "gold"),
               *(limb((x, 0, 0.2), (x, 0, 0.42), 0.05, 0.03, "gold") for x in (-0.16, 0, 0.16))]
    shells = [limb((x, 0, low), (x, 0, high), 0.07, 0.07, paint, cap=0) for x in (-0.26, -0.09, 0.09, 0.26)
              for low, high, paint in ((0, 0.11, "gold"), (0.12, 0.4, "blood"))]
    key = [*(ball((0.15 * math.cos(i / 3), 0, 0.92 + 0.15 * math.sin(i / 3)), 0.05, "gold")
             for i in range(19)),
           limb((0, 0, 0.75), (0, 0, 0.25), 0.045, 0.045, "gold"),
           *(box((0.1, 0, z), (0.18, 0.05, 0.07), "gold") for z in (0.29, 0.44))]
    barrel = [limb((0, 0, 0), (0, 0, 1.05), 0.38, 0.38, "blood", cap=0),
              *flare((0, -0.4, 0.54), 0.18, "gold"),
              *(limb((0, 0, z), (0, 0, z + 0.05), 0.41, 0.41, "steel", cap=0) for z in (0, 0.25, 0.78, 1.03))]
    lying = moved(shotgun(), (-0.22, 0, 0.4), pitch=12, yaw=-90, scale=(0.46, 0.5, 0.6))
    return [medkit, bullets, shells, lying, key, barrel]


def main() -> None:
    for figure, size in ((stoker, 64), (watcher, 64), (smelter, 96)):
        write_png(ASSETS / f"{figure.__name__}.png", foe_sheet(figure, size))
    write_png(ASSETS / "pistol.png", gun_sheet(pistol() + hand((0, -0.12, -0.06), 1), 0.95, 0.42))
    write_png(ASSETS / "shotgun.png", gun_sheet(shotgun() + hand((-0.14, 0.75, -0.02), -1), 1.9, 0.75))
    write_png(ASSETS / "things.png", np.hstack([draw(thing, 40, 40, 1.2) for thing in things()]))
    bolts = [draw(moved(flare((0, 0, 0), size, paint), (0, 0, 0.5)), 20, 20, 1)
             for paint in ("venom", "ember") for size in (0.46, 0.36)]
    write_png(ASSETS / "bolts.png", np.hstack(bolts))


if __name__ == "__main__":
    main()
