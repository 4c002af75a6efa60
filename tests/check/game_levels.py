"""Checks one level of a game: it has no fault, and a solution that is found also finishes it in `sim`."""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("game")
parser.add_argument("level")
parser.add_argument("--budget", default="10000000", help="in ticks, so that no clock decides")
parser.add_argument("--solved", action="store_true", help="the bots must finish it, within the budget")
given = parser.parse_args()

with tempfile.TemporaryDirectory() as folder:
    checked = subprocess.run([given.game, "check", given.level, "--json", "--threads", "1",
                              "--budget", given.budget, "--out", folder, "--map", Path(folder, "map.png")],
                             stdout=subprocess.PIPE)
    assert checked.returncode in (0, 1), f"exit status {checked.returncode}"
    assert Path(folder, "map.png").read_bytes().startswith(b"\x89PNG")
    report = json.loads(checked.stdout)
    print(report["coverage"])

    faults = [(found["kind"], found["position"], found["message"]) for found in report["findings"]
              if given.solved or found["kind"] != "unreachable"]
    assert not faults, faults
    if given.solved:
        assert not report["coverage"]["out_of_budget"]
        ticks = str(report["solution"][-1]["tick"])
        trace = subprocess.check_output([given.game, "sim", given.level, "--ticks", ticks,
                                         "--input", Path(folder, "solution.jsonl")])
        assert b'"finish"' in trace, "the solution does not finish the level"
