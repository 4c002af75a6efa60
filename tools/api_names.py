#!/usr/bin/env python3
"""Guards the promise that what a release has published stays. See tests/api."""

import argparse
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Iterator

from headers import ROOT, enums_in, names_in, public_code, structs_in, without_comments

RELEASES = ROOT / "tests/api"


def output_of(program: Path, *arguments: str) -> str:
    return subprocess.check_output([program.resolve(), *arguments], text=True)


def level_names(program: Path) -> Iterator[str]:
    schema = json.loads(output_of(program, "schema"))
    for switch in schema["switches"]:
        yield f"property {switch['name']}: {switch['kind']}"
    for component in schema["components"]:
        yield f"component {component['name']}"
        for field in component["fields"]:
            choices = " ".join(field.get("choices", []))
            yield f"property {component['name']}.{field['name']}: {field['kind']} {choices}".strip()
    for event in schema["events"]:
        yield f"event {event['name']}"
    for action in schema["actions"]:
        yield f"action {action['name']}: {action['takes']}"


def command_names(program: Path) -> Iterator[str]:
    for command in re.findall(r"^  ([a-z]+) ", output_of(program, "--help"), flags=re.M):
        yield f"command {command}"
        for flag in re.findall(r"^  (--[\w-]+)", output_of(program, command, "--help"), flags=re.M):
            yield f"flag {command} {flag}"


def published(program: Path) -> list[str]:
    """A line for each thing. Order counts among fields, for initialisers; they are also what traces print."""
    code = public_code()
    structs = [f"struct {name}: {' '.join(fields)}" for name, fields in structs_in(code).items() if fields]
    enums = [f"enum {name}: {' '.join(values)}" for name, values in enums_in(code).items()]
    return [*command_names(program), *level_names(program), *sorted(structs), *sorted(enums)]


def broken_promises(program: Path) -> Iterator[str]:
    """What follows a line's colon may grow at its end, and in no other way."""
    present = {line.partition(":")[0]: f"{line} " for line in published(program)}
    lists = sorted(RELEASES.glob("release_*/names.txt"))
    if not lists:
        yield "there is no list of names"
    for path in lists:
        for line in path.read_text(encoding="utf-8").splitlines():
            now = present.get(line.partition(":")[0], "nothing")
            if not now.startswith(f"{line} "):
                yield f"{path.parent.name} published `{line}`, but now there is `{now.strip()}`"


def unused_names() -> Iterator[str]:
    """A field counts as used where a file that names its struct has it after a dot or an arrow."""
    paths = RELEASES.glob("release_*/*.[ch]")
    sources = [without_comments(path.read_text(encoding="utf-8")) for path in paths]
    words = [set(re.findall(r"\w+", source)) for source in sources]
    members = [set(re.findall(r"(?:\.|->)(\w+)", source)) for source in sources]
    code = public_code()
    for name in names_in(code):
        if not any(name in used or f"{name}_type" in used for used in words):
            yield f"no program in tests/api uses {name}"
    for name, fields in structs_in(code).items():
        for field in fields:
            if not any(name in used and field in reached for used, reached in zip(words, members)):
                yield f"no program in tests/api uses {name}.{field}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    tasks = parser.add_subparsers(dest="task", required=True)
    tasks.add_parser("list", help="print the names.txt of a new release").add_argument("program", type=Path)
    tasks.add_parser("kept", help="fail if a release's name is gone").add_argument("program", type=Path)
    tasks.add_parser("used", help="fail if the releases' programs leave out a public name")
    options = parser.parse_args()

    if options.task == "list":
        print("\n".join(published(options.program)))
        return 0
    faults = list(unused_names() if options.task == "used" else broken_promises(options.program))
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
