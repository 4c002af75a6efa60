"""Plays a game through `sim`: to one of its endings, or with seeded random input."""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

TICKS_A_SECOND = 60
GRACE_SECONDS = 10  # from a script's last line to its ending
NOT_BUTTONS = {"tick", "player", "move", "yaw", "pitch", "pointer_origin", "pointer_direction", "events"}


def read_script(path):
    return [json.loads(line) for line in path.read_text().splitlines() if line.strip()]


def simulate(program, script, ticks):
    """Returns the trace. A crash, or any warning, fails the test."""
    run = subprocess.run([program, "sim", "--input", script, "--ticks", str(ticks)], capture_output=True,
                         text=True)
    if run.returncode or run.stderr:
        sys.exit(f"{run.stderr}exit status {run.returncode}")
    trace = [json.loads(line) for line in run.stdout.splitlines()]
    assert trace[-1]["tick"] == ticks
    return trace


def play_to_ending(program, folder, ending):
    script = folder / f"{ending}.jsonl"
    ticks = max(line["tick"] for line in read_script(script)) + GRACE_SECONDS * TICKS_A_SECOND
    endings = [event["type"] for line in simulate(program, script, ticks) for event in line["events"]
               if event["type"] in ("win", "lose")]
    if endings[:1] != [ending]:
        sys.exit(f"expected {ending}, but the game sent {endings or 'no ending'}")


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
        request = dice.choices(["resume", "pause", "restart"], weights=[97, 2, 1])[0]
        line["events"] = [{"type": "flow_request", "request": request}]
        if messages and dice.random() < 0.2:
            line["events"].append(dice.choice(messages))
        yield line


def play_at_random(program, folder, seconds, seed):
    """Starts from some way into the winning script, so that the seeds between them try every level."""
    dice = random.Random(seed)
    known = read_script(folder / "win.jsonl")
    lead = known[:dice.randint(1, len(known))]
    first = max(line["tick"] for line in lead)
    last = first + seconds * TICKS_A_SECOND
    with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as script:
        for line in [*lead, *random_lines(known, first, last, dice)]:
            print(json.dumps(line), file=script, flush=True)
        simulate(program, script.name, last)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("folder", type=Path, help="where win.jsonl and lose.jsonl are")
    parser.add_argument("way", choices=["win", "lose", "random"])
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.way == "random":
        play_at_random(options.program, options.folder, options.seconds, options.seed)
    else:
        play_to_ending(options.program, options.folder, options.way)


if __name__ == "__main__":
    main()
