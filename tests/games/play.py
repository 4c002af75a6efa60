"""Plays a game through `sim`: to one of its endings, or with seeded random input."""

import argparse
import json
import math
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

TICKS_A_SECOND = 60
GRACE_SECONDS = 10  # from a script's last line to its ending
STINT_SECONDS = 15  # of random play, after which a game that has ended is restarted
STINTS_A_START = 4
NOT_BUTTONS = {"tick", "player", "move", "yaw", "pitch", "pointer_origin", "pointer_direction", "events"}


def read_script(path):
    return [json.loads(line) for line in path.read_text().splitlines() if line.strip()]


def simulate(program, script, ticks, *options):
    """Returns the lines of the trace. A crash, or any warning, fails the test."""
    run = subprocess.run([program, "sim", "--input", script, "--ticks", str(ticks), *options],
                         capture_output=True, text=True)
    if run.returncode or run.stderr:
        sys.exit(f"{run.stderr}exit status {run.returncode}")
    trace = run.stdout.splitlines()
    assert json.loads(trace[-1])["tick"] == ticks
    return trace


def endings_in(trace):
    return [event["type"] for line in trace if '"win"' in line or '"lose"' in line
            for event in json.loads(line)["events"] if event["type"] in ("win", "lose")]


def play_to_ending(program, folder, ending, *options):
    script = folder / f"{ending}.jsonl"
    ticks = max(line["tick"] for line in read_script(script)) + GRACE_SECONDS * TICKS_A_SECOND
    endings = endings_in(simulate(program, script, ticks, *options))
    if endings[:1] != [ending]:
        sys.exit(f"expected {ending}, but the game sent {endings or 'no ending'}")


def request(what):
    return {"type": "flow_request", "request": what}


def random_lines(known, first, last, dice):
    """Mashes the buttons, and repeats the clicks and messages, that the winning script knows of."""
    buttons = sorted({"jump", "use", "drop", "fire"}.union(*known) - NOT_BUTTONS)
    messages = [event for line in known for event in line.get("events", [])]
    pointers = [line for line in known if "pointer_direction" in line]
    tick = first
    while (tick := tick + dice.randint(1, 30)) <= last:
        line = {"tick": tick, "move": [dice.uniform(-1, 1), dice.uniform(-1, 1)],
                "yaw": dice.uniform(-180, 180), "pitch": dice.uniform(-80, 80)}
        line |= {button: dice.random() < 0.4 for button in buttons}
        if pointers:
            line |= {key: [number + dice.uniform(-0.2, 0.2) for number in value]
                     for key, value in dice.choice(pointers).items() if key.startswith("pointer_")}
        line["events"] = [request(dice.choices(["resume", "pause", "restart"], weights=[978, 20, 2])[0])]
        if messages and dice.random() < 0.2:
            line["events"].append(dice.choice(messages))
        yield line


def play_stint(program, known, save, now, has_ended, dice):
    """Goes on from the save, and replaces it. Returns the trace."""
    last = now + STINT_SECONDS * TICKS_A_SECOND
    lines = [{"tick": now + 1, "events": [request("restart" if has_ended else "resume")]},
             *random_lines(known, now + 1, last, dice)]
    script = save.with_suffix(".jsonl")
    script.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return simulate(program, script, last, "--load", save, "--save", save, "--watch", "Player")


def ticks_in_motion(trace):
    places = [json.loads(line)["entities"]["Player"]["transform"]["position"] for line in trace]
    return sum(before != after for before, after in zip(places, places[1:]))


def play_at_random(program, folder, seconds, seed, scratch):
    """Starts from places all along the winning script, so that a long run tries every level."""
    dice = random.Random(seed)
    known = read_script(folder / "win.jsonl")
    stints = math.ceil(seconds / STINT_SECONDS)
    starts = math.ceil(stints / STINTS_A_START)
    share = known[-1]["tick"] // starts
    lead, save = scratch / "lead", scratch / "save"
    moving = 0
    for start in range(starts):
        now = start * share + dice.randrange(2 * TICKS_A_SECOND, share)
        simulate(program, folder / "win.jsonl", now, "--save", lead, *(["--load", lead] if start else []))
        shutil.copy(lead, save)
        trace = []
        for _ in range(min(STINTS_A_START, stints - start * STINTS_A_START)):
            trace = play_stint(program, known, save, now, bool(endings_in(trace)), dice)
            now += len(trace)
            moving += ticks_in_motion(trace)
    ticks = stints * STINT_SECONDS * TICKS_A_SECOND
    print(f"the player was moving in {moving} of {ticks} ticks")
    assert moving > ticks / 10, "the input hardly played the game"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("folder", type=Path, help="where win.jsonl and lose.jsonl are")
    parser.add_argument("way", choices=["win", "lose", "random"])
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sync-test", action="store_true", help="rolls back in every tick on the way")
    options = parser.parse_args()
    if options.way == "random":
        with tempfile.TemporaryDirectory() as scratch:
            play_at_random(options.program, options.folder, options.seconds, options.seed, Path(scratch))
    else:
        play_to_ending(options.program, options.folder, options.way,
                       *(["--sync-test"] if options.sync_test else []))


if __name__ == "__main__":
    main()
