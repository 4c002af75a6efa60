"""The figures' skeleton and its clips. A figure faces -Y, and every bone has the world's axes at rest.

So about X a hanging limb swings back and the spine leans forward; about Y a hanging limb swings to the
figure's right; and about Z anything turns to the left.
"""

import math
from collections.abc import Callable

from kit.blend import ORIGIN, Point

Pose = dict[str, Point]  # degrees for each bone; under "shift" and "travel", metres for the hips and the root
Clip = dict[float, Pose]  # the pose at each of some seconds

SIDES = (("L", 1), ("R", -1))
BONES: dict[str, tuple[str, Point]] = {  # the parent and the joint
    "root": ("", ORIGIN), "hips": ("root", (0, 0, 0.8)), "chest": ("hips", (0, 0, 0.96)),
    "head": ("chest", (0, 0, 1.36)), "cape": ("chest", (0, 0.2, 1.3)),
}
for side, x in SIDES:
    BONES |= {
        f"arm.{side}": ("chest", (0.3 * x, 0, 1.26)), f"forearm.{side}": (f"arm.{side}", (0.35 * x, 0, 1.02)),
        f"hand.{side}": (f"forearm.{side}", (0.37 * x, 0, 0.78)),
        f"thigh.{side}": ("hips", (0.13 * x, 0, 0.76)),
        f"shin.{side}": (f"thigh.{side}", (0.14 * x, -0.02, 0.43)),
        f"foot.{side}": (f"shin.{side}", (0.14 * x, 0, 0.1)),
    }


def both(bone: str, x: float, outward: float = 0, z: float = 0) -> Pose:
    return {f"{bone}.{side}": (x, -outward * sign, z * sign) for side, sign in SIDES}


def squat(depth: float, lean: float = 0) -> Pose:
    """Lowers the hips by `depth` metres, with the feet flat where they were."""
    bend = math.degrees(math.acos(1 - depth / 0.66))
    return ({"shift": (0, 0, -depth), "hips": (lean, 0, 0)} | both("thigh", -bend - lean, 6)
            | both("shin", 2 * bend) | both("foot", -bend, -6))


def cycle(seconds: float, pose_at: Callable[[float], Pose]) -> Clip:
    """`pose_at` takes the phase in radians."""
    keys = min(round(seconds * 15), 12)
    return {seconds * i / keys: pose_at(math.tau * i / keys) for i in range(keys + 1)}


# A clip's poses say how they differ from this one.
GUARD: Pose = squat(0.03) | {
    "chest": (5, 0, 0), "cape": (4, 0, 0), "arm.R": (5, 16, -12), "forearm.R": (-55, 0, 0),
    "hand.R": (22, 0, 0), "arm.L": (0, -14, 0), "forearm.L": (-65, 0, -25),
}
TUCKED = both("thigh", -115) | both("shin", 135) | both("arm", -45) | both("forearm", -100) | {
    "chest": (50, 0, 0), "head": (35, 0, 0), "hand.R": (0, 0, 80)}


def breathe(phase: float) -> Pose:
    swell = math.sin(phase)
    return squat(0.035 + 0.015 * swell) | {"chest": (5 + 2 * swell, 0, 0), "cape": (5 - 3 * swell, 0, 0),
                                           "head": (-3, 0, 7 * math.cos(phase))}


def stride(phase: float, effort: float, veer: float = 0) -> Pose:
    """`effort` is 1 for a run. The legs head `veer` degrees to the left of the chest."""
    swing = math.sin(phase)
    pose: Pose = {
        "shift": (0, 0, effort * (-0.045 - 0.045 * math.cos(2 * phase))),
        "hips": (6 * effort, 0, veer - 8 * swing),
        "chest": (10 * effort, 0, 18 * swing * effort - 0.8 * veer),
        "head": (-12 * effort, 0, -8 * swing * effort - 0.2 * veer),
        "cape": (effort * (28 + 9 * math.sin(2 * phase)), 6 * swing, 0),
        "arm.R": (10 - 32 * swing * effort, 20, -15), "arm.L": (32 * swing * effort, -16, 0),
    }
    for side, turn in (("L", phase), ("R", phase + math.pi)):
        pose[f"thigh.{side}"] = (-effort * (18 + 46 * math.sin(turn)), 0, 0)
        pose[f"shin.{side}"] = (effort * (25 + 85 * max(0, math.cos(turn + 0.5))), 0, 0)
        pose[f"foot.{side}"] = (-effort * (5 + 15 * math.sin(turn)), 0, 0)
    return pose


def creep(phase: float) -> Pose:
    pose = squat(0.4, 45) | {"chest": (25, 0, 8 * math.sin(phase)), "head": (-55, 0, 0)}
    pose |= both("arm", -40, 20)
    for side, sign in SIDES:
        pose[f"thigh.{side}"] = (-108 - 20 * sign * math.sin(phase), -8 * sign, 0)
        pose[f"shin.{side}"] = (125 + 14 * sign * math.cos(phase), 0, 0)
    return pose


def climb(phase: float) -> Pose:
    pose: Pose = {"head": (-20, 0, 0), "hand.R": (0, 0, -80)}
    for side, sign in SIDES:
        reach = sign * math.sin(phase)
        pose |= {f"arm.{side}": (-105 - 35 * reach, 0, 0), f"forearm.{side}": (-45 + 30 * reach, 0, 0),
                 f"thigh.{side}": (-55 + 35 * reach, 0, 0), f"shin.{side}": (70 - 35 * reach, 0, 0)}
    return pose


def swim(phase: float) -> Pose:
    pull, kick = math.sin(phase), math.cos(phase)
    return ({"shift": (0, 0, 0.3), "hips": (50, 0, 0), "head": (-45, 0, 0), "cape": (20, 0, 0)}
            | both("arm", -115 + 25 * kick, 0, 40 + 35 * pull) | both("forearm", -35 - 25 * kick)
            | both("thigh", -15 - 25 * kick, 14) | both("shin", 45 + 35 * kick))


def reach_out(yaw: float, rise: float = 0) -> Pose:
    """The sword at arm's length, `yaw` degrees to the left."""
    return squat(0.1) | {
        "chest": (12, 0, 0.45 * yaw), "head": (-8, 0, -0.35 * yaw), "arm.R": (-88 - rise, 0, 0.55 * yaw),
        "forearm.R": (-12, 0, 0), "hand.R": (85, 0, 0), "arm.L": (20, -35, 0), "cape": (22, 0, 0)}


def slash(start: float, end: float, windup: float) -> Clip:
    """The blade passes the front after `windup` seconds."""
    return {0: {}, 0.6 * windup: reach_out(start, 25), windup - 0.05: reach_out(0.9 * start, 22),
            windup + 0.07: reach_out(0.9 * end, -12), windup + 0.15: reach_out(end, -16), windup + 0.34: {}}


def chop(windup: float, rest: float) -> Clip:
    raised: Pose = {"chest": (-18, 0, -20), "arm.R": (-165, 15, 0), "forearm.R": (-45, 0, 0),
                    "hand.R": (50, 0, 0), "arm.L": (-50, -45, 0)}
    struck = squat(0.2) | {"chest": (38, 0, 18), "head": (-25, 0, 0), "arm.R": (-85, 0, 0),
                           "forearm.R": (-5, 0, 0), "hand.R": (75, 0, 0), "arm.L": (30, -35, 0)}
    return {0: {}, 0.55 * windup: raised, windup - 0.08: raised | {"chest": (-24, 0, -26)},
            windup + 0.03: struck, windup + 0.5 * rest: struck, windup + rest: {}}


def roll() -> Clip:
    """The root travels, so the clip moves the character."""
    clip: Clip = {0: {}}
    for step in range(1, 6):
        clip[step / 15] = TUCKED | {"hips": (60 * step, 0, 0), "shift": (0, 0, -0.3),
                                    "travel": (0, -0.66 * step, 0)}
    clip[0.43] = squat(0.3) | {"hips": (360, 0, 0), "chest": (30, 0, 0), "travel": (0, -3.9, 0)}
    clip[0.53] = {"hips": (360, 0, 0), "travel": (0, -4.3, 0)}
    return clip


LEAPING: Pose = {"thigh.L": (-60, 0, 0), "shin.L": (80, 0, 0), "thigh.R": (15, 0, 0), "shin.R": (40, 0, 0),
                 "arm.L": (10, -55, 0), "arm.R": (10, 55, 0), "cape": (50, 0, 0)}
SEATED = squat(0.3) | both("arm", -45) | both("forearm", -35) | {"hand.R": (-20, 0, 0)}
ROARING = squat(0.12) | both("arm", -30, 105) | {"chest": (-22, 0, 0), "head": (-25, 0, 0)}
POINTING: Pose = {"chest": (10, 0, 20), "arm.R": (-95, 0, -15), "forearm.R": (-5, 0, 0), "hand.R": (40, 0, 0)}

COMMON: dict[str, Clip] = {
    "Idle": cycle(2.4, breathe),
    "Walk": cycle(0.93, lambda phase: stride(phase, 0.45)),
    "Run": cycle(0.6, lambda phase: stride(phase, 1)),
    "Hit": {0: {}, 0.07: {"chest": (-25, 0, 15), "head": (-20, 0, 0), "arm.L": (-30, -50, 0)}, 0.3: {}},
}
KNIGHT: dict[str, Clip] = COMMON | {
    "Back": cycle(0.6, lambda phase: stride(-phase, 0.7)),
    "Left": cycle(0.6, lambda phase: stride(phase, 0.9, 60)),
    "Right": cycle(0.6, lambda phase: stride(phase, 0.9, -60)),
    "Jump": {0: LEAPING, 0.2: LEAPING | {"cape": (62, 0, 0)}, 0.4: LEAPING},
    "Crouch": {0: creep(0), 0.2: creep(0)},
    "Sneak": cycle(0.67, creep), "Climb": cycle(0.67, climb), "Swim": cycle(1.2, swim),
    "Sit": {0: SEATED, 0.2: SEATED},
    "Slash": slash(-125, 100, 0.17), "Sweep": slash(105, -120, 0.17), "Chop": chop(0.17, 0.33),
    "Roll": roll(),
    "Drink": {0: {}, 0.2: {"arm.L": (-85, 0, -30), "forearm.L": (-105, 0, 0), "head": (-30, 0, 0)}, 0.6: {}},
}
SKELETON: dict[str, Clip] = COMMON | {
    "Attack": slash(-130, 90, 0.55), "Slam": chop(0.9, 0.9),
    "Cast": {0: {}, 0.45: {"arm.R": (-150, 20, 0), "hand.R": (110, 0, 0)}, 0.6: POINTING, 1: {}},
    "Roar": {0: {}, 0.5: squat(0.25) | {"chest": (40, 0, 0)}, 0.8: ROARING,
             1.8: ROARING | {"head": (-30, 0, 15)}, 2.3: {}},
}
HERMIT: dict[str, Clip] = {
    "Idle": cycle(3.2, lambda phase: breathe(phase) | {"forearm.R": (-80, 0, 0), "hand.R": (-8, 0, 0)}),
}
FOOTFALLS = {"Run": (0.2, 0.5), "Walk": (0.27, 0.73)}  # seconds
