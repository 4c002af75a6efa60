"""Writes win.jsonl and lose.jsonl, by playing build/crawler (or the program named) through `sim`.

The hero finds its own way and its own foes, and each step is given time to spare. So the scripts stay good
when a fight goes a little differently.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from crawler.source.plans import CRYPT, OSSUARY, THRONE, places

GAME = Path(__file__).resolve().parents[1]
PROGRAM = sys.argv[1] if len(sys.argv) > 1 else str(GAME.parents[1] / "build" / "crawler")
STEP, PATIENCE = 180, 7200  # ticks between looks at the game, and before giving up

Line = dict[str, Any]


class Bot:
    def __init__(self, folder: str) -> None:
        self.folder = Path(folder)
        self.script: list[Line] = [{"tick": 30, "events": [{"type": "descend"}]}]
        self.tick, self.least_health = 0, float("inf")
        self.wait(60)

    def wait(self, ticks: int) -> set[str]:
        """Returns the events that were sent, each as its sender and its type."""
        self.write(self.folder / "input")
        command = [PROGRAM, "sim", "--input=input", f"--ticks={self.tick + ticks}", "--watch=Player"]
        saves = ["--save=next", "--load=now"] if self.tick else ["--save=next"]
        output = subprocess.check_output(command + saves, cwd=self.folder)
        (self.folder / "next").replace(self.folder / "now")
        self.tick += ticks
        trace = [json.loads(line) for line in output.splitlines()]
        if health := trace[-1]["entities"]["Player"].get("health"):
            self.least_health = min(self.least_health, health["current"])
        return {f"{event.get('entity')} {event['type']}" for line in trace for event in line["events"]}

    def wait_for(self, event: str) -> None:
        limit = self.tick + PATIENCE
        while event not in (events := self.wait(STEP)):
            if self.tick > limit or "Scene lose" in events:
                raise SystemExit(f"no {event} by tick {self.tick}; least health {self.least_health}")
        print(f"{event} by tick {self.tick}; least health {self.least_health}")
        self.least_health = float("inf")

    def click(self, x: float, y: float) -> None:
        self.script += [{"tick": self.tick + 1, "fire": True, "strike": False, "whirl": False,
                         "pointer_origin": [x, y, 20], "pointer_direction": [0, 0, -1]},
                        {"tick": self.tick + 3, "fire": False}]

    def attack(self) -> None:
        self.script.append({"tick": self.tick + 1, "strike": True, "whirl": True})

    def leave(self, plan: str) -> None:
        self.click(*places(plan, "X")[0])
        self.wait_for("Stairs finish")
        self.wait(300)

    def storm(self, plan: str) -> None:
        """Walks into the middle of the hall, and fights until it is clear."""
        x, y = places(plan, "@")[0]
        self.click(x, y + 14)
        self.wait(270)
        self.attack()
        self.wait_for("Fight clear")
        self.wait(720)

    def write(self, path: Path) -> None:
        path.write_text("".join(json.dumps(line) + "\n" for line in self.script))


def win(bot: Bot) -> None:
    bot.attack()
    bot.wait(1800)
    bot.leave(CRYPT)
    for plan in (OSSUARY, THRONE):
        bot.storm(plan)
        bot.leave(plan)


def lose(bot: Bot) -> None:
    x, y = places(CRYPT, "@")[0]
    bot.click(x, y + 12)
    bot.wait_for("Scene lose")
    bot.script.append({"tick": bot.tick + STEP, "fire": False})


for play in (lose, win):
    with tempfile.TemporaryDirectory() as folder:
        player = Bot(folder)
        play(player)
        player.write(GAME / f"{play.__name__}.jsonl")
