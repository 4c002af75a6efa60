"""The layout of each chamber: trails of platforms that lead out from a hub, where the altar stands."""

import math
from dataclasses import dataclass

Point = tuple[float, float, float]

GAP = 1.5  # metres from edge to edge. The explorer can jump three times as far
RADII = {"Hub": 5.5, "Start": 3.5, "Terrace": 4.0, "Isle": 2.8,  # still
         "Pillar": 1.5, "Riser": 1.5,  # a riser stays under the lava until both plates are filled
         "Ferry": 2.0, "Lift": 2.0, "Wheel": 3.2}  # always moving


@dataclass(frozen=True)
class Stop:
    kind: str
    at: Point  # the middle of its top
    travel: Point = (0, 0, 0)

    @property
    def radius(self) -> float:
        return RADII[self.kind]

    def along(self, share: float) -> Point:
        x, y, z = (start + share * way for start, way in zip(self.at, self.travel))
        return x, y, z


HUB = Stop("Hub", (0, 0, 0))
Trail = list[Stop]


def trail(*steps: tuple[str, float, float]) -> Trail:
    """Each step is a kind, its bearing in degrees from east, and its rise; or for what moves, its travel."""
    stops = [HUB]
    for kind, bearing, amount in steps:
        east, north = math.cos(math.radians(bearing)), math.sin(math.radians(bearing))
        travel = {"Ferry": (east * amount, north * amount, 0), "Lift": (0, 0, amount)}.get(kind)
        x, y, z = stops[-1].along(1)
        apart = stops[-1].radius + GAP + RADII[kind]
        at = (x + east * apart, y + north * apart, z if travel else z + amount)
        stops.append(Stop(kind, at, travel or (0, 0, 0)))
    return stops


@dataclass(frozen=True)
class Chamber:
    file: str
    name: str
    stone: str  # the colour of its walls
    spawners: int
    entry: Trail
    bricks: tuple[Trail, Trail]
    orb: Trail
    door: Trail

    @property
    def stops(self) -> list[Stop]:
        return [HUB] + [stop for way in (self.entry, *self.bricks, self.orb, self.door) for stop in way[1:]]


CHAMBERS = [
    Chamber("threshold", "The Threshold", "7A6470", 20,
            entry=trail(("Pillar", -100, 0.5), ("Pillar", -70, 0.5), ("Start", -92, 0.5)),
            bricks=(trail(("Pillar", 180, 0), ("Pillar", 150, 0.5), ("Isle", 170, 0.5)),
                    trail(("Pillar", 0, 0), ("Pillar", -30, 0.4), ("Pillar", 20, 0.4), ("Isle", 70, 0.4))),
            orb=trail(("Pillar", 135, 0.3), ("Isle", 120, 0.3)),
            door=trail(("Pillar", 80, 0.4), ("Pillar", 109, 0.4), ("Terrace", 90, 0.4))),
    Chamber("crossing", "The Crossing", "56707A", 26,
            entry=trail(("Pillar", -90, 0.6), ("Start", -90, 0.6)),
            bricks=(trail(("Ferry", 180, 5), ("Isle", 180, 0)),
                    trail(("Pillar", -10, 0.6), ("Pillar", 10, 0.6), ("Pillar", 60, 0.6),
                          ("Pillar", 100, 0.6), ("Isle", 45, 0.6))),
            orb=trail(("Riser", 135, 0.4), ("Riser", 150, 0.4), ("Isle", 120, 0.4)),
            door=trail(("Ferry", 90, 5), ("Terrace", 90, 0.3))),
    Chamber("heart", "The Heart", "54424E", 32,
            entry=trail(("Pillar", -80, 0.6), ("Pillar", -115, 0.6), ("Start", -86, 0.6)),
            bricks=(trail(("Pillar", 185, 0.4), ("Lift", 170, 3), ("Isle", 130, 0)),
                    trail(("Wheel", -10, 0), ("Pillar", -20, 0.5), ("Isle", 45, 0.5))),
            orb=trail(("Riser", 45, 0.6), ("Riser", 20, 0.6), ("Riser", 70, 0.6), ("Isle", 50, 0.6)),
            door=trail(("Pillar", 100, 0.6), ("Lift", 73, 2.5), ("Terrace", 90, 0))),
]
