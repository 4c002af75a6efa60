"""Reads the public headers: their comments, and what they declare as a game sees it.

It relies on the headers' habits. Blank lines separate paragraphs, a paragraph opens with its comment, and
clang-format has laid out the rest.
"""

import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INCLUDE = ROOT / "include/scoria"
MODULES = ["app", "world", "scene", "level", "physics", "animation", "nav", "gameplay", "stage", "asset",
           "collide", "base"]


@dataclass
class Paragraph:
    comment: str  # without the slashes
    code: str  # without the bodies of functions and macros, or the fields that are the engine's own


@dataclass
class Header:
    name: str  # such as "world/entity.h"
    introduction: str
    paragraphs: list[Paragraph]


def without_comments(code: str) -> str:
    return re.sub(r"\s*//.*", "", code)


def public_face(text: str) -> str:
    text = re.sub(r" *\\\n\s*", " ", text)
    text = re.sub(r"^#ifdef.*\n(?:.*\n)*?#else\n((?:.*\n)*?)#endif\n", r"\1", text, flags=re.M)
    text = re.sub(r"^#(pragma|include).*\n", "", text, flags=re.M)
    text = re.sub(r"^(#define \w+\(.*?\)) .*", r"\1", text, flags=re.M)
    text = re.sub(r"^static inline ([^{]*) \{(?:.*\}( //.*)?$|\n(?:.*\n)*?\})", r"\1;\2", text, flags=re.M)
    text = re.sub(r"\n?    // The engine's own\.\n(?: .*\n)*", "", text)
    return re.sub(r" // NOLINT.*", "", text)


def read_paragraph(text: str) -> Paragraph:
    lines = text.strip("\n").split("\n")
    count = next((i for i, line in enumerate(lines) if not line.startswith("//")), len(lines))
    comment = "\n".join(line.removeprefix("//") for line in lines[:count])
    return Paragraph(textwrap.dedent(comment), "\n".join(lines[count:]))


def read_header(path: Path) -> Header:
    introduction, rest = path.read_text(encoding="utf-8").split("#pragma once\n")
    texts = re.split(r"\n\n+(?=\S)", public_face(rest).strip())
    return Header(path.relative_to(INCLUDE).as_posix(), read_paragraph(introduction).comment,
                  [read_paragraph(text) for text in texts if text])


def headers_of(module: str) -> list[Header]:
    """The module's own header, and then those that it gathers."""
    return [read_header(path) for path in [INCLUDE / f"{module}.h", *sorted((INCLUDE / module).glob("*.h"))]]


def public_code() -> str:
    headers = (header for module in MODULES for header in headers_of(module))
    return without_comments("\n".join(part.code for header in headers for part in header.paragraphs))


def names_in(code: str) -> list[str]:
    """The functions, macros, types and enum values that the code declares, in order."""
    declaration = r"^#define (\w+)|^SC_DECLARE_TYPE\((\w+)|^(?:\}|typedef .*|extern .*) (\w+);|\(\*(sc_\w+)\)"
    function = r"^\w[^(\n]*[ *](sc_\w+)\("
    code = without_comments(code)
    names = ["".join(groups) for groups in re.findall(f"{declaration}|{function}", code, flags=re.M)]
    for body in re.findall(r"enum[\w ]*\{(.*?)\}", code, flags=re.S):
        names += re.findall(r"SC_\w+", body)
    return list(dict.fromkeys(names))


def fields_of(body: str) -> list[str]:
    body = re.sub(r"\[\w*\]|(struct|union) \{|\}", "", body)
    body = re.sub(r"\(\*(\w+)\)\(.*?\)", r"\1", body, flags=re.S)  # a pointer to a function
    return re.findall(r"(\w+)[,;]", body)


def structs_in(code: str) -> dict[str, list[str]]:
    """The fields of each struct, in order."""
    found = re.findall(r"^typedef struct (\w+) \{(.*?)^\}", without_comments(code), flags=re.M | re.S)
    return {name: fields_of(body) for name, body in found}


def enums_in(code: str) -> dict[str, list[str]]:
    """The values of each enum that has a name, in order."""
    found = re.findall(r"^typedef enum (\w+) \{(.*?)\}", without_comments(code), flags=re.M | re.S)
    return {name: re.findall(r"SC_\w+", body) for name, body in found}
