#!/usr/bin/env python3
"""Writes docs/api/ from the public headers, or checks that it is current."""

import argparse
import re
import sys
import textwrap

from headers import INCLUDE, MODULES, ROOT, Header, Paragraph, headers_of, names_in, read_header

FOLDER = ROOT / "docs/api"
SOURCES = "../../include/scoria"
NOTICE = "<!-- Made from the headers by tools/api_reference.py; do not edit. -->"
SECTION = "---- "
MOST_NAMES = 4  # in a heading

# On a module's page these headers come first, and the others follow in order of name.
FIRST = ["type", "entity", "transform", "event", "schedule", "components", "collider", "character", "body",
         "agent", "health", "wiring", "flow", "presenter", "camera", "shape", "maths"]

# In a comment, what is code even without backticks: our names, a header, {0} and the like.
CODE = re.compile(r"`[^`]*`|<\w+\.h>|&?\b(?:sc|SC)_\w*|\b[\w/]+\.(?:h|md)\b|\{[^{}]*\}|\bNULL\b|\*")


def page_with(header: str) -> str:
    """Where a header that a comment mentions is described, as a link."""
    paths = [INCLUDE / header] if (INCLUDE / header).exists() else list(INCLUDE.glob(f"*/{header}"))
    parts = paths[0].relative_to(INCLUDE).with_suffix("").parts
    return f"{parts[0]}.md" + (f"#{parts[1]}" if len(parts) > 1 else "")


def marked(match: re.Match[str]) -> str:
    word = match[0]
    if word.startswith("docs/"):
        return f"[{word}](../{word.removeprefix('docs/')})"
    if word.endswith(".h"):
        return f"[`{word}`]({page_with(word)})"
    return word if word.startswith("`") else f"`{word}`"


def code_block(code: str) -> str:
    return f"```c\n{code}\n```"


def prose(comment: str) -> list[str]:
    """A comment's paragraphs. Those that are indented are examples."""
    parts = re.split(r"\n\n(?=\S)|(?<=\S)\n\n(?=    )", comment) if comment else []
    blocks: list[str] = []
    for part in parts:
        if not part.startswith("    "):
            blocks.append(CODE.sub(marked, part))
        elif blocks[-1].startswith("```"):
            blocks[-1] = blocks[-1].removesuffix("```") + f"\n{textwrap.dedent(part)}\n```"
        else:
            blocks.append(code_block(textwrap.dedent(part)))
    return blocks


def shown(paragraph: Paragraph) -> str:
    """A struct's table goes without saying; a tag has nothing else to show."""
    is_struct = paragraph.code.startswith("typedef struct")
    return re.sub(r"\nSC_DECLARE_TYPE.*", "", paragraph.code) if is_struct else paragraph.code


def heading_of(paragraph: Paragraph) -> str:
    names = names_in(paragraph.code)
    if "enum" in paragraph.code:
        names = [name for name in names if name.islower()] or names
    more = " and more" if len(names) > MOST_NAMES else ""
    return "#### " + ", ".join(f"`{name}`" for name in names[:MOST_NAMES]) + more


def blocks_of(header: Header, paragraph: Paragraph) -> list[str]:
    if not paragraph.comment and "//" not in paragraph.code:
        raise SystemExit(f"{header.name}: this needs a comment:\n{paragraph.code}")
    if paragraph.comment.startswith(SECTION):
        title, _, comment = paragraph.comment.removeprefix(SECTION).partition(". ")
        return [f"### {CODE.sub(marked, title.rstrip('.'))}", *prose(comment)]
    if not paragraph.code:
        return prose(paragraph.comment)
    return [heading_of(paragraph), code_block(shown(paragraph)), *prose(paragraph.comment)]


def stem_of(header: Header) -> str:
    return header.name.removesuffix(".h").split("/")[-1]


def description_of(header: Header) -> list[str]:
    return [block for paragraph in header.paragraphs for block in blocks_of(header, paragraph)]


def module_page(module: str) -> list[str]:
    main, *gathered = headers_of(module)
    gathered.sort(key=lambda header: [*FIRST, stem_of(header)].index(stem_of(header)))
    blocks = [f"# {module}", f"[API reference](README.md) · [`<scoria/{main.name}>`]({SOURCES}/{main.name})"]
    blocks += prose(main.introduction)
    if gathered:
        links = (f"[{stem}](#{stem})" for stem in map(stem_of, gathered))
        blocks.append(f"On this page: {', '.join(links)}.")
    blocks += description_of(main)
    for header in gathered:
        blocks += [f"## {stem_of(header)}", *prose(header.introduction), *description_of(header)]
    return blocks


def first_sentence(module: str) -> str:
    return CODE.sub(marked, re.split(r"(?<=\.)\s", headers_of(module)[0].introduction)[0].replace("\n", " "))


def index_page() -> list[str]:
    opening, *rules = prose(read_header(INCLUDE / "scoria.h").introduction)
    rows = [f"| [{module}]({module}.md) | {first_sentence(module)} |" for module in MODULES]
    table = "\n".join(["| Module | Holds |", "| --- | --- |", *rows])
    use = code_block("#include <scoria/scoria.h>")
    return ["# API reference", opening, use, table, "## What holds throughout", *rules]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="change nothing, and fail if a page is stale")
    options = parser.parse_args()

    pages = {"README": index_page()} | {module: module_page(module) for module in MODULES}
    for name, blocks in pages.items():
        path, text = FOLDER / f"{name}.md", "\n\n".join([NOTICE, *blocks]) + "\n"
        if not options.check:
            FOLDER.mkdir(exist_ok=True)
            path.write_text(text, encoding="utf-8")
        elif not path.exists() or path.read_text(encoding="utf-8") != text:
            print(f"{path} is stale; run tools/api_reference.py", file=sys.stderr)
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
