"""Writes win.jsonl and lose.jsonl, by playing build/puzzler through `sim`.

Each move is tried from a save of the one before. If it fails or hurts, it is tried again a little later.
"""

import json
import math
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from puzzler.source.plans import CHAMBERS, HUB, Chamber, Stop, Trail

GAME = Path(__file__).resolve().parents[1]
PROGRAM = GAME.parents[1] / "build" / "puzzler"
STRIDE, EYE = 5.5 / 60, 1.6  # metres in a tick; the eye's height
FLIGHT, LEAP = 54, 4.4  # the ticks and metres of a comfortable jump
RING = 4.0  # metres from the altar at which it crosses the hub

Line = dict[str, Any]
Place = Any  # two or three numbers


def yaw_toward(start: Place, end: Place) -> float:
    return round(math.degrees(math.atan2(start[0] - end[0], end[1] - start[1])), 2)


def apart(start: Place, end: Place) -> float:
    return math.dist(start[:2], end[:2])


def toward(start: Place, end: Place, metres: float) -> Place:
    return [a + (b - a) * metres / apart(start, end) for a, b in zip(start[:2], end[:2])]


def position(state: Line, name: str = "Player") -> Place:
    return state["entities"][name]["transform"]["position"]


def ground(state: Line) -> str:
    return str(state["entities"]["Player"]["character"]["ground"])


def sent(trace: list[Line], *kinds: str) -> bool:
    return any(event["type"] in kinds for state in trace for event in state["events"])


class Bot:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.script: list[Line] = []
        self.state: Line = {"tick": 0}
        self.names: dict[Stop, str] = {}
        self.do([{"tick": 30, "events": [{"type": "new_game"}]}], 60)

    def run(self, lines: list[Line], ticks: int, watch: str = "Player") -> list[Line]:
        """Their ticks count from now. Nothing is kept unless `keep` follows."""
        now = self.state["tick"]
        self.tried = [{**line, "tick": now + line["tick"]} for line in lines]
        write(self.folder / "input", self.tried)
        command = [str(PROGRAM), "sim", "--input=input", f"--ticks={now + ticks}", f"--watch={watch}"]
        saves = ["--save=next", "--load=now"] if now else ["--save=next"]
        output = subprocess.check_output(command + saves, cwd=self.folder)
        return [json.loads(line) for line in output.splitlines()]

    def keep(self, trace: list[Line]) -> None:
        (self.folder / "next").replace(self.folder / "now")
        self.script += self.tried
        self.state = trace[-1]

    def do(self, lines: list[Line], ticks: int) -> list[Line]:
        trace = self.run(lines, ticks)
        self.keep(trace)
        return trace

    def go(self, plans: list[tuple[int, Place, Place]], jump: bool, good: Callable[[Line], bool]) -> None:
        """Each plan is a wait, a start and an end. Takes the first that is good, painless if it can be."""
        for harm in ("damage", "death"):
            for wait, start, end in plans[:12]:
                steps = max(round(apart(start, end) / STRIDE), 1)
                ticks = max(steps, FLIGHT) if jump else steps
                trace = self.run([{"tick": wait + 1, "yaw": yaw_toward(start, end), "pitch": -4,
                                   "move": [0, round(steps / ticks, 3)], "jump": jump},
                                  {"tick": wait + 1 + ticks, "move": [0, 0], "jump": False}],
                                 wait + ticks + 9)
                if not sent(trace, harm) and good(trace[-1]):
                    return self.keep(trace)
        raise SystemExit(f"stuck at tick {self.state['tick']}, at {position(self.state)}")

    def walk(self, end: Place) -> None:
        self.go([(wait, position(self.state), end) for wait in range(0, 300, 25)], False,
                lambda state: apart(position(state), end) < 0.8)

    def walk_to_edge(self, stop: Stop, facing: Stop) -> None:
        name = self.names[stop]
        now = self.run([], 1, f"Player,{name}")[0]
        edge = toward(position(now, name), facing.along(0.5), stop.radius - 0.9)
        self.go([(wait, position(now), edge) for wait in range(0, 300, 25)], False,
                lambda state: ground(state) == name)

    def hop(self, start: Stop, end: Stop) -> None:
        """Watches both platforms, and jumps when they are near enough."""
        if start.radius >= 2:
            self.walk_to_edge(start, end)
        name = self.names[end]
        trace = [self.state, *self.run([], 600 if any(start.travel + end.travel) else 240, f"Player,{name}")]
        plans = []
        for wait in range(0, len(trace) - FLIGHT, 12):
            here, there = position(trace[wait]), position(trace[wait + FLIGHT], name)
            landing = toward(there, here, max(end.radius - 1.3, 0))
            if apart(here, landing) < LEAP + 0.5 and abs(there[2] - here[2]) < 0.9:
                plans.append((wait, here, landing))
        self.go(plans, True, lambda state: ground(state) == name)

    def follow(self, stops: Trail) -> None:
        for start, end in zip(stops, stops[1:]):
            if start == HUB:
                self.round_the_altar(end.at)
            self.hop(start, end)

    def round_the_altar(self, goal: Place) -> None:
        while apart(here := toward(HUB.at, position(self.state), RING), toward(HUB.at, goal, RING)) > 6:
            self.walk(min([-here[1], here[0]], [here[1], -here[0]], key=lambda at: apart(at, goal)))

    def use(self, at: Place, height: float, event: str) -> None:
        self.walk(toward(at, position(self.state), 1.7))
        here = position(self.state)
        pitch = round(math.degrees(math.atan2(height - EYE, apart(here, at))), 2)
        lines: list[Line] = [{"tick": 1, "yaw": yaw_toward(here, at), "pitch": pitch},
                             {"tick": 5, "use": True}, {"tick": 7, "use": False}]
        assert sent(self.do(lines, 12), event), f"no {event} at {at}"

    def solve(self, chamber: Chamber) -> None:
        self.names = {stop: f"{stop.kind} {index}" for index, stop in enumerate(chamber.stops)}
        self.follow(chamber.entry[::-1])
        errands = zip((*chamber.bricks, chamber.orb), ((-2.4, 0), (2.4, 0), (0, 0)), (0.2, 0.2, 0.9))
        for way, socket, height in errands:
            self.follow(way)
            self.use(way[-1].at, 1.05, "take")
            self.follow(way[::-1])
            self.use(socket, height, "fill")
        self.follow(chamber.door)
        x, y, _ = chamber.door[-1].at
        self.walk((x, y + 2))
        onward: list[Line] = [{"tick": 1, "yaw": 0, "move": [0, 1]}]
        finish = next(i for i, state in enumerate(self.run(onward, 400), 1) if sent([state], "finish"))
        self.do([*onward, {"tick": finish + 1, "move": [0, 0]}], finish + 30)


def write(path: Path, lines: list[Line]) -> None:
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        bot = Bot(Path(folder))
        into_the_lava: list[Line] = [{"tick": 60, "yaw": 90, "move": [0, 1]}, {"tick": 1200, "move": [0, 0]}]
        write(GAME / "lose.jsonl", bot.script + into_the_lava)
        for chamber in CHAMBERS:
            bot.solve(chamber)
            print(f"{chamber.name}: solved by tick {bot.state['tick']}")
        write(GAME / "win.jsonl", bot.script)


main()
