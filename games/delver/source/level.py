"""Lays out the keep from south to north, and wires up its story."""

import random
from pathlib import Path

import bpy
from kit.blend import ORIGIN, Point, Shape, lamp, material, place, save, start

from delver.source import cast, machines, masonry, props
from delver.source.masonry import Room, archway, pillar, rib
from delver.source.props import SOULLIGHT, loot, torch, zone

SOUTH, EAST, NORTH, WEST = 0, 90, 180, 270  # the way that a thing faces
ROOMS = [
    Room((-4, 4), (0, 8), 0, 6), Room((0, 0), (12, 16), 0, 4),  # the camp
    Room((-8, 8), (20, 40), 0, 8), Room((0, 0), (44, 44), 0, 4),  # the hall
    Room((-12, -12), (24, 24), 0, 2), Room((-24, -16), (20, 36), -2, 8), Room((-16, -16), (20, 28), 0, 8),
    Room((-24, -12), (40, 40), 4, 8),  # the cistern, and its ledge
    Room((-8, 8), (48, 80), -4, 8, "rock", paved=False), Room((0, 0), (48, 60), 0, 8),  # the chasm
    Room((-4, 4), (76, 80), 0, 8), Room((0, 0), (84, 84), 0, 4),
    Room((-4, 40), (88, 96), 0, 6, "rock"), Room((32, 40), (100, 116), 0, 6, "rock"),  # the mine
    Room((36, 36), (120, 120), 0, 4), Room((32, 40), (124, 128), 0, 6), Room((36, 36), (132, 132), 0, 6),
    Room((28, 44), (136, 156), 2, 12), Room((36, 36), (160, 164), 2, 6),  # the throne room, and the way out
]


def hint(at: Point, action: str, text: str, reach: float = 3.5) -> None:
    place("Hint", None, at, {"hint.action": action, "hint.text": text, "hint.reach": reach})


def milestone(name: str, at: Point, task: str) -> None:
    """Across a passage along Y. It is every player's checkpoint, and saves the game for the first."""
    zone("Checkpoint", at, (4, 2, 5), {"checkpoint": True}, turn=(0, 0, NORTH))
    zone("Milestone", at, (4, 2, 5), {"on.enter": f"self: task {task}; self: disable; self: save {name}"})


def camp() -> None:
    cast.hero((0, 2.5, 0))
    cast.hermit((-3.3, 7.2, 0), 35, "Welcome")
    props.campfire((-3.9, 5, 0))
    props.moonbeam((1.5, 3, 6), 900)
    for x in (-2.9, 2.9):
        torch((x, 10, 2.6), SOUTH)
    props.banner((-6, 6, 5.3), EAST)
    props.banner((6, 6, 5.3), WEST)
    for at in ((4.9, 8.9, 0), (5.1, 7.8, 0), (-5, 9, 0)):
        props.barrel(at)
    for at in ((0, -1, 0), (1.4, -1.3, 0), (-1.5, -1.2, 0), (4.6, 1, 0), (-5, 2, 0)):
        props.rubble(at)
    for at in ((5, 4.5, 0), (4.6, 3.6, 0)):
        props.urn(at)
    archway((0, 10.3, 0))
    machines.doors((0, 10.85, 0))
    torch((2, 14.5, 2.4), WEST)
    hint((0, 2.5, 0), "move_forward", "Walk. The mouse or the right stick looks round", 2)
    hint((4.5, 4, 0), "fire", "Swing your sword. Urns hold coins", 2.5)
    hint((0, 9, 0), "", "Walk into the door to push it", 1.8)
    hint((0, 13, 0), "dodge", "Roll out of harm's way", 2.2)
    hint((0, 17, 0), "lock_on", "Lock on to a foe", 1.8)
    hint((0, 21, 0), "fire", "Attack, also on the run", 2.2)


def hall() -> None:
    archway((0, 17.7, 0))
    milestone("The hall", (0, 15, 0), "Find the key, beyond the hole in the left wall")
    props.carpet((0, 30, 0), 23, "8C1E2A")
    for y in (22, 28, 34):
        rib((0, y, 5), 10, 2.4)
        for x in (-5, 5):
            pillar((x, y, 0), 5)
            if y < 34:
                rib((x, y + 3, 5), 6, 2.3, EAST)
    for x, facing in ((-10, EAST), (10, WEST)):
        for y in (27, 35):
            torch((x, y, 2.6), facing)
        props.banner((x, 31, 6.5), facing)
        props.banner((0.45 * x, 42, 6.8), SOUTH)
        props.brazier((0.3 * x, 40.3, 0))
        props.tomb((0.88 * x, 31, 0))
    torch((5, 18, 2.6), NORTH)
    torch((-5, 18, 2.6), NORTH)
    props.moonbeam((0, 25, 8), 1500, 60)
    props.moonbeam((0, 31, 8), 1500, 60)
    for at in ((9, 19, 0), (8.1, 19.2, 0), (9, 41, 0), (9.1, 40, 0), (-9, 19, 0)):
        props.urn(at)
    for at in ((7, 25, 0), (-3, 36, 0), (-8.6, 22, 0), (3, 21, 0)):
        props.rubble(at)
    loot("potion", (8.6, 37, 0))
    hint((8.6, 37, 0), "drink", "Drink a potion when you are hurt")
    cast.patrol((-2.5, 26, 0), (2.5, 26, 0), (2.5, 33, 0), (-2.5, 33, 0))
    cast.patrol((2.5, 33, 0), (-2.5, 33, 0), (-2.5, 26, 0), (2.5, 26, 0))
    cast.patrol((7, 38, 0), (7, 22, 0))
    cast.patrol((-6, 38, 0), (6, 38, 0))
    archway((0, 42.3, 0))
    machines.portcullis("Gate", (0, 42.3, 0), {
        "usable.prompt": "Unlock", "usable.locked": True, "usable.once": True,
        "on.use": "self: open; self: play gate.ogg; Player*: take key"})
    place("Locked", None, (0, 41, 0), {"hint.text": "Locked. The key must be somewhere near"})


def cistern() -> None:
    at: Point
    masonry.crawl_space((-12, 24, 0))
    lamp("Glow", "POINT", (-12, 24, 0.9), 45, "40E0D8", {"light.range": 7})
    hint((-12, 24, 0), "crouch", "Hold to crawl", 5)
    zone("Shore", (-15, 24, 1), (1, 4, 2),
         {"on.enter": "self: task Swim to the ladder. The key is on the ledge above it; self: disable"})
    hint((-20, 37, -1.5), "move_forward", "Climb", 2.5)
    hint((-16, 30.5, -1.5), "jump", "Leap onto the bank", 2.5)
    for x in (-21.6, -18.4):
        torch((x, 38, 1.6), SOUTH)
    machines.pool((-20, 28, -0.3), (12, 20))
    masonry.stairs((-20, 24, -2), WEST)
    machines.ladder((-20, 37.85, -2), 6.6)
    for at in ((-23.5, 29, -2), (-23.5, 34, -2), (-16.5, 34, -2)):
        pillar(at, 10)
    props.moonbeam((-20, 31, 8), 1900)
    torch((-14, 21, 2.6), WEST)
    torch((-22, 42, 6.2), SOUTH)
    torch((-15, 42, 6.2), SOUTH)
    props.crystals((-15, 29, 0))
    for at in ((-21.5, 27.5, -0.6), (-17.5, 32, -0.6)):
        props.barrel(at)
    props.urn((-15, 19, 0))
    loot("bomb", (-16.8, 19.2, 0))
    hint((-16.8, 19.2, 0), "throw", "Throw a firebomb", 1.8)
    cast.patrol((-13, 40.5, 4), (-18, 40.5, 4))
    hint((-24, 40, 4), "bag", "Look in your bag", 2)
    loot("key", (-24, 40, 4), None,
         "Gate: unlock; Locked: disable; Tripwire: enable; self: task Crawl back, and unlock the gate")
    zone("Tripwire", (-7.5, 24, 1), (4, 7, 2), {
        "enabled": False,
        "on.enter": "Ambush*: spawn; Ambush*: burst smoke; other: play rattle.ogg; self: disable"})
    for x in (-2, 2, 6):
        place("Ambush", None, (x, 36, 0), {"spawner.prefab": "Skeleton risen"})


def chasm() -> None:
    y: float
    milestone("The chasm", (0, 44.6, 0), "Cross the chasm")
    for x in range(-8, 9, 4):
        for y in range(48, 81, 4):
            props.lava((x, y, -3.6))
    for name, y, length, back in (("Causeway", 54, 16, 46), ("Bridgehead", 72, 20, 60.6)):
        place(name, None, (0, back, 0.1))
        zone("Heat", (0, y, -3.2), (20, length, 1), {
            "on.enter": f"other: burst fireball; other: damage 20; other: teleport {name}"})
    zone("Pyre", (0, 64, -3.2), (20, 36, 1), {"trigger.by": "Skeleton*", "on.enter": "other: kill"})
    for x, y in ((-6, 52), (6, 57), (-5, 66), (5, 70)):
        lamp("Lava light", "POINT", (x, y, -1.8), 420, "FF8A38", {"light.range": 15})
        place("Embers", None, (x, y, -3.4), {
            "particles.kind": "dots", "particles.rate": 7, "particles.radius": 3, "particles.speed": 1.2,
            "particles.spread": 30, "particles.seconds": 6, "particles.size": 0.07,
            "particles.color": (6, 1.6, 0.2, 1)})
    hint((0, 46.5, 0), "", "Let each blade pass, and then run", 2.2)
    for y, lean, speed in ((49.5, 36, 5.6), (53.5, -46, 6.6), (57.5, 56, 7.6)):
        machines.blade((0, y, 7.5), lean, speed)
        place("Beam", masonry.shared("Beam", lambda shape: shape.box((20, 0.6, 0.5), props.wood(1))),
              (0, y, 7.5))
    for _ in range(26):
        side = random.choice((-1, 1))
        props.stalactite((side * random.uniform(3, 9.5), random.uniform(60, 81), 8), random.uniform(1.5, 4))
        props.stalactite((side * random.uniform(8, 9.6), random.uniform(47, 81), -3.7), -random.uniform(2, 6))
    for at in ((-8.6, 63, 1), (8.6, 66, 0), (-8.6, 75, 0), (8.6, 53, 1)):
        props.outcrop(at)
    machines.bridge((0, 62, 0), 12, 14)
    props.moonbeam((0, 55.5, 8), 1500, 110)
    props.moonbeam((0, 67, 8), 2200, 120)
    for x in (-1, 1):
        props.brazier((3.2 * x, 80.6, 0))
        props.banner((4.5 * x, 81.8, 6.8), SOUTH)
        cast.figure("Skeleton mage", (4 * x, 78, 0), cast.MAGE)
    cast.patrol((-3, 76.5, 0), (3, 76.5, 0))
    loot("potion", (5, 80.8, 0))
    archway((0, 82.3, 0))


def mine() -> None:
    at: Point
    milestone("The mine", (0, 84, 0), "Ride the cart, and ram the barricade")
    for x in (-0.8, 0.8):
        props.bollard((x, 86.3, 0))
    machines.cart((1, 92, 0), EAST)
    hint((6.5, 92, 0), "move_forward", "Drive on, and turn left at the bend", 4)
    torch((-6, 92, 2.6), EAST)
    for x in (6, 14, 22, 29.7):
        props.timbers((x, 92, 0), EAST)
    for y in (98.3, 106, 114):
        props.timbers((36, y, 0), SOUTH)
    for at, color in (((3, 97, 0), SOULLIGHT), ((11, 87, 0), "B070FF"), ((19, 97, 0), SOULLIGHT),
                      ((27, 87, 0), SOULLIGHT), ((41, 88, 0), "B070FF"), ((41, 101, 0), SOULLIGHT),
                      ((31, 109, 0), "B070FF")):
        props.crystals(at, color)
    for at in ((16, 90.5, 0), (16.3, 91.6, 0), (25, 94, 0), (37.5, 104, 0), (-5, 97, 0), (-4, 96.8, 0)):
        props.barrel(at)
    for at in ((9, 96, 0), (23, 88, 0), (39, 96, 0), (33, 103, 0), (40, 115, 0)):
        props.rubble(at)
    for x in (19, 24, 29):
        cast.patrol((x, 90 + x % 3, 0), (x, 94, 0))
    for y in (101, 107, 112):
        cast.patrol((34 + y % 3, y, 0), (38, y, 0))
    for x in (33, 39):
        torch((x, 117.9, 2.6), SOUTH)
    machines.barricade((36, 118.4, 0), "self: task Defeat the Warden")


def antechamber() -> None:
    zone("Checkpoint", (36, 131, 0.8), (4, 2, 5), {"checkpoint": True}, turn=(0, 0, NORTH))
    for x in (35.2, 36.8):
        props.bollard((x, 129.4, 0))
    props.tomb((36, 126.8, 0), EAST)  # it stops the cart short of the stairs
    props.campfire((32.6, 126, 0))
    cast.hermit((31.4, 127.8, 0), 45, "Shop")
    torch((42, 126, 2.6), WEST)
    for at in ((41, 129, 0), (41.1, 128, 0), (41, 123, 0)):
        props.urn(at)
    loot("potion", (39.5, 129, 0))
    masonry.stairs((36, 132, 0))


def throne_room() -> None:
    props.carpet((36, 145, 2), 22, "34246C")
    for y in (138, 146, 154):
        rib((36, y, 8), 16, 3.3)
        for x in (28, 44):
            pillar((x, y, 2), 6)
    for x, facing in ((26, EAST), (46, WEST)):
        for y in (142, 150):
            torch((x, y, 4.6), facing)
            props.banner((x, y, 10.5), facing, "3C2478")
            place("Grave", None, ((x + 36) / 2, y, 2), {"spawner.prefab": "Skeleton risen"})
    for x in (32, 40):
        props.brazier((x, 155, 2), SOULLIGHT)
        props.banner((x, 158, 10.5), SOUTH, "3C2478")
        torch((x, 134, 4.6), NORTH)
        props.hoard((2 * x - 36 + (36 - x) / 3, 156.6, 2))
    props.moonbeam((36, 149, 12), 3400, 75)
    props.throne((36, 154, 2))

    warden = cast.figure("Skeleton warden", (36, 150.5, 2), cast.WARDEN)
    fight = place("Fight", None, ORIGIN, {
        "encounter.boss": warden.name,
        "on.clear": "Skeleton risen*: kill; Last gate: open after 1; Last gate: play gate.ogg after 1; "
                    "self: task Leave by the gate behind the throne"})
    place("Duel", None, ORIGIN, {"phase.number": 1}, parent=fight)
    for number, health in ((2, 0.65), (3, 0.3)):
        place("Muster", None, ORIGIN, {
            "phase.number": number, "phase.health": health,
            "on.begin": "Grave*: spawn; Grave*: burst smoke; other: play roar.ogg"}, parent=fight)

    gaze = place("Gaze", None, (36, 150.5, 4.8))
    path = place("Approach", None, ORIGIN, {"curve.points": (33, 140, 5, 34, 144, 3.4, 37, 145.5, 2.9)})
    place("Boss camera", bpy.data.cameras.new("Boss camera"), (33, 140, 5), {
        "shot.seconds": 3.6, "shot.path": path.name, "shot.look_at": gaze.name, "shot.control": "still",
        "shot.fov": 50}, turn=(90, 0, 0))
    zone("Audience", (36, 134.5, 3), (6, 1, 4), {
        "on.enter": f"Boss camera: blend 0.7; {warden.name}: animate Roar after 1; self: disable; "
                    f"{warden.name}: play roar.ogg after 1.6; {warden.name}: quake after 1.8; "
                    "self: save The Warden"})

    archway((36, 158.3, 2))
    machines.portcullis("Last gate", (36, 158.3, 2))
    place("Daylight", Shape().box((4, 0.1, 4), material("FFF0C8", glow=3)).mesh("Daylight"), (36, 165.7, 2))
    lamp("Sunshine", "POINT", (36, 164, 4.5), 500, "FFE8B8", {"light.range": 14})
    zone("Way out", (36, 163, 4), (4, 2, 4), {"exit": True})


random.seed(1)
start({"flow.state": "title", "flow.live_title": True, "quest.task": "Talk to the hermit, and find a way out",
       "level.music": "theme.ogg", "level.ambient": (0.012, 0.018, 0.04), "level.fog": 0.008,
       "level.fog_color": (0.012, 0.02, 0.045), "on.win": "self: play win.ogg",
       "on.lose": "self: play lose.ogg"})
masonry.build_rooms(ROOMS)
machines.missiles()
loot("coin", ORIGIN, {"prefab": True})
cast.figure("Skeleton risen", ORIGIN, cast.RISEN)
cast.script()
for build in (camp, hall, cistern, chasm, mine, antechamber, throne_room):
    build()
save(Path(__file__).with_name("keep.blend"))
