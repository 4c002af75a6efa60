#!/usr/bin/env python3
"""Rewrites the chart and tables of docs/performance.md and the README from `scoria-bench --json`.

Of two lines for one workload, the later counts. A table for which there are no lines is left as it is.
"""

import argparse
import json
import math
import re
import sys
from html import escape
from pathlib import Path
from typing import Any, Iterable

Result = dict[str, Any]

DOCS = Path(__file__).resolve().parent.parent / "docs"
PAGE = DOCS / "performance.md"
README = DOCS.parent / "README.md"
CHART = DOCS / "pictures/performance.svg"

# What is timed, and the peer.
WORKLOADS = {
    "rays": ("A ray of 50 m in that level", "Embree"),
    "sweeps": ("A capsule swept 5 m in that level", "Jolt"),
    "build": ("Building that level's tree", "Jolt"),
    "characters": ("A move of one of 1,000 characters on a level of 100,400 triangles", "Jolt"),
    "iterate": ("Moving one of 1M entities", "Plain arrays"),
    "spawn": ("Making and destroying an entity of 3 components", "EnTT"),
    "toggle": ("Adding and removing a component", "EnTT"),
    "lookup": ("A random read among 1M components", "EnTT"),
    "pile": ("A tick of 4,000 bodies in a pit", "Jolt"),
    "pyramid": ("A tick of 820 stacked cubes", "Jolt"),
    "rubble": ("A tick of 1,000 cubes, balls and barrels on mesh ground", "Jolt"),
    "net": ("A tick of a net of 4,802 ball joints", "Jolt"),
    "ragdolls": ("A tick of 100 ragdolls on a flight of stairs", "Jolt"),
    "snapshot": ("A rollback of the pile, beyond its two ticks", "Jolt"),
    "scenery": ("A rollback and a hash, with 100 bodies among 10,000 fixed objects", "No scenery"),
    "crowd": ("A tick of 10,000 agents chasing one target", "DetourCrowd"),
    "crowd-many": ("A tick of 1,000 agents chasing 200 targets", "DetourCrowd"),
    "routes": ("A smoothed route among 400 pillars", "Detour"),
    "bake": ("Walkable space for that arena", "Recast"),
    "threads": ("The worse of `pile` and `crowd` on two threads", "One thread"),
    "draw": ("Submitting 10,000 moving objects", "A call each"),
}
# Real levels are meshes, so these workloads lead the chart and the tables.
ON_MESHES = ["rubble", "characters", "sweeps", "rays", "build"]
# The rows of the README's table.
HEADLINES = {
    "rubble": "A tick of 1,000 bodies on mesh ground",
    "characters": "A character's move on a level of 100,400 triangles",
    "pile": "A tick of 4,000 bodies in a pile",
    "crowd-many": "A tick of 1,000 agents chasing 200 targets",
    "crowd": "A tick of 10,000 agents chasing one target",
    "spawn": "Making and destroying an entity",
}
COSTS = {"load_ms": "Loading, ms", "tick_ms": "A tick, ms", "snapshot_ms": "Snapshot and restore, ms",
         "snapshot_mb": "Snapshot, MB", "memory_mb": "Memory, MB"}

# The chart has no background, so its colours are those that show on both white and black.
INK, FASTER, SLOWER = "#7a828c", "#e2672f", "#5b8fd0"
WIDTH, ROW, TOP, LEFT, RIGHT = 760, 26, 64, 200, 56


def figure(value: float) -> str:
    """Three significant digits, without an exponent."""
    return f"{value:,.{max(0, 2 - math.floor(math.log10(value)))}f}" if value > 0 else "0"


def table(heads: list[str], rows: Iterable[list[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in [heads, ["---"] * len(heads), *rows])


def times(result: Result) -> list[str]:
    """Scoria's time, and the peer's name and time."""
    unit = {"us": " µs", "%": "%"}.get(result["unit"], " " + result["unit"])
    peer = WORKLOADS[result["workload"]][1]
    return [figure(result["scoria"]) + unit, f"{peer}, {figure(result['baseline'])}{unit}"]


def ratio_row(result: Result) -> list[str]:
    marks = " ¹" * result["quick"] + " ²" * (result["turns"] < 3)
    ratio = figure(result["ratio"])
    qualities = " / ".join(figure(result[side]) for side in ("scoria_quality", "baseline_quality"))
    return [f"`{result['workload']}`{marks}", WORKLOADS[result["workload"]][0], *times(result),
            ratio if result["ratio"] >= result["goal"] else f"**{ratio}**, short", f"{result['goal']:g}",
            f"{qualities} {result['quality_unit']}"]


def headline_table(timed: dict[str, Result]) -> str:
    rows = ([what, *times(timed[name])] for name, what in HEADLINES.items())
    return table(["On one thread", "Scoria", "Peer"], rows)


def ratio_table(results: list[Result]) -> str:
    heads = ["Workload", "What is timed", "Scoria", "Peer", "Ratio", "Goal", "Quality: Scoria / peer"]
    text = table(heads, map(ratio_row, results))
    if any(result["quick"] for result in results):
        text += "\n¹ Shortened by `--quick`.\n"
    if any(result["turns"] < 3 for result in results):
        text += "\n² Fewer than three turns.\n"
    return text


def growth_rows(scene: Result) -> list[list[str]]:
    rows = [[f"{size:,.0f} {scene['growth']}", *(figure(scene[cost][i]) for cost in COSTS)]
            for i, size in enumerate(scene["size"])]
    return [*rows, [f"*×{scene[key][1] / scene[key][0]:.1f}*" for key in ["size", *COSTS]]]


def growth_table(scenes: list[Result]) -> str:
    return table(["Scene", *COSTS.values()], (row for scene in scenes for row in growth_rows(scene)))


def label(x: float, y: float, text: str, anchor: str = "start", weight: str = "normal") -> str:
    return f'<text x="{x:.1f}" y="{y}" text-anchor="{anchor}" font-weight="{weight}">{escape(text)}</text>'


def upright(x: float, top: float, bottom: float, width: float, opacity: float = 1) -> str:
    return f'<path d="M{x:.1f} {top}V{bottom}" stroke="{INK}" stroke-width="{width}" opacity="{opacity}"/>'


def chart(results: list[Result]) -> str:
    """A bar for each workload from level with its peer to its ratio, on a logarithmic scale."""
    values = [result[key] for result in results for key in ("ratio", "goal")]
    low, high = math.log(min(0.7, *values) / 1.05), math.log(max(2, *values) * 1.1)
    bottom = TOP + ROW * len(results)

    def place(ratio: float) -> float:
        return LEFT + (math.log(ratio) - low) / (high - low) * (WIDTH - LEFT - RIGHT)

    parts = [label(8, 20, "How many times as fast as its peer Scoria is", weight="bold"),
             upright(WIDTH - 50, 7, 24, 3), label(WIDTH - 8, 20, "goal", "end")]
    for tick in (tick for tick in (0.5, 1, 2, 3, 5, 10, 20, 50) if low < math.log(tick) < high):
        parts += [upright(place(tick), TOP - 6, bottom, 1, 0.9 if tick == 1 else 0.25),
                  label(place(tick), TOP - 13, f"{tick:g}×", "middle")]
    for row, result in enumerate(results):
        y, ratio = TOP + ROW * row, result["ratio"]
        start, end = sorted((place(1), place(ratio)))
        parts += [label(8, y + 18, result["workload"], weight="bold"),
                  label(116, y + 18, WORKLOADS[result["workload"]][1]),
                  f'<rect x="{start:.1f}" y="{y + 7}" width="{end - start:.1f}" height="12" '
                  f'fill="{FASTER if ratio >= 1 else SLOWER}"/>',
                  upright(place(result["goal"]), y + 3, y + 23, 3),
                  label(WIDTH - 8, y + 18, figure(ratio) + "×", "end", "bold")]
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 8}" '
        f'viewBox="0 0 {WIDTH} {bottom + 8}" font-family="sans-serif" font-size="14" fill="{INK}">',
        *parts, "</svg>\n"])


def write_section(path: Path, name: str, text: str) -> None:
    """Puts new text between <!-- name --> and <!-- end -->."""
    page = path.read_text("utf-8")
    section = re.search(f"<!-- {name} -->\n(.*?)<!-- end -->", page, re.DOTALL)
    if not section:
        sys.exit(f"{path} has no <!-- {name} --> section")
    path.write_text(f"{page[:section.start(1)]}\n{text}\n{page[section.end(1):]}", "utf-8")


def read_results(paths: list[Path]) -> list[Result]:
    try:
        return [json.loads(line) for path in paths for line in path.read_text("utf-8").splitlines() if line]
    except (OSError, ValueError) as error:
        sys.exit(f"cannot read what `scoria-bench --json` printed: {error}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    lines = read_results(parser.parse_args().files)
    timed = {line["workload"]: line for line in lines if line.get("ratio")}
    scenes = {line["growth"]: line for line in lines if "growth" in line}
    missing = [name for name in WORKLOADS if name not in timed]
    if missing and (timed or not scenes):
        sys.exit(f"there is no ratio for {', '.join(missing)}")

    if timed:
        results = [timed[name] for name in dict.fromkeys([*ON_MESHES, *WORKLOADS])]
        write_section(PAGE, "ratios", ratio_table(results))
        write_section(README, "speed", headline_table(timed))
        CHART.write_text(chart(results), "utf-8")
    if scenes:
        write_section(PAGE, "growth", growth_table(list(scenes.values())))


if __name__ == "__main__":
    main()
