#!/usr/bin/env python3
"""Writes docs/properties.md from a game's `schema` command, or checks that it is current."""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from typing import Any, Iterable

Entry = dict[str, Any]

PAGE = Path(__file__).resolve().parent.parent / "docs/properties.md"
UNLIMITED = 1e9  # a limit from here up is not worth stating
COMMAND = "tools/property_reference.py build/scoria"
INTRODUCTION = f"""\
# Property reference

All that a level can say. [Making levels](levels.md) explains how to use it.
This page is made from the engine's field tables by `{COMMAND}`; do not edit it.
"""


def cell(text: str) -> str:
    return text.replace("|", "\\|").replace("*", "\\*").replace("<", "&lt;")


def table(heads: list[str], rows: Iterable[list[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in [heads, ["---"] * len(heads), *rows])


def shown(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(shown, value))
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else cell(value) if isinstance(value, str) else f"{value:.10g}"


def values_of(field: Entry) -> str:
    if field["kind"] == "choice":
        return ", ".join(f"`{choice}`" for choice in field["choices"])
    if "min" not in field:
        return str(field["kind"])
    upper = f"to {shown(field['max'])}" if field["max"] < UNLIMITED else "or more"
    return f"{field['kind']}, {shown(field['min'])} {upper}"


def properties_table(prefix: str, fields: list[Entry]) -> str:
    rows = ([f"`{prefix}{field['name']}`", values_of(field), shown(field["default"]), cell(field["help"])]
            for field in fields)
    return table(["Property", "Value", "Default", "Meaning"], rows)


def usage_of(action: Entry) -> str:
    value = "" if action["takes"] == "nothing" else str(action["takes"]).upper()
    return f"{action['name']} {f'[{value}]' if value and action['optional'] else value}".strip()


def page_of(schema: Entry) -> str:
    parts = [INTRODUCTION, "## On any object\n", properties_table("", schema["switches"]), "## Components\n"]
    for component in schema["components"]:
        parts += [f"### {component['name']}\n", f"{cell(component['help'])}.\n"]
        if component["fields"]:
            parts.append(properties_table(f"{component['name']}.", component["fields"]))
    events = ([f"`on.{event['name']}`", cell(event["help"])] for event in schema["events"])
    actions = ([f"`{usage_of(action)}`", cell(action["help"])] for action in schema["actions"])
    parts += ["## Events\n", table(["Property", "Runs when"], events)]
    parts += ["## Actions\n", table(["Action", "Does"], actions)]
    return "\n".join(parts)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="scoria, or a game built on it")
    parser.add_argument("--check", action="store_true", help="change nothing, and fail if the page is stale")
    parser.add_argument("--page", type=Path, default=PAGE)
    options = parser.parse_args()

    page = page_of(json.loads(subprocess.check_output([options.program.resolve(), "schema"])))
    if not options.check:
        options.page.write_text(page, encoding="utf-8")
    elif options.page.read_text(encoding="utf-8") != page:
        print(f"{options.page} is stale; run {COMMAND}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
