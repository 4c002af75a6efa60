"""Writes each snippet of the manual and of the public headers to a file, for the tests here to include.

The second snippet of docs/bodies.md becomes FOLDER/docs/bodies.md.2. A snippet that no test includes is an
error. Arguments: the checkout, and FOLDER.
"""

import re
import sys
from pathlib import Path

ROOT, FOLDER = map(Path, sys.argv[1:])
FENCED = re.compile(r"^```(c|glsl)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMENTED = re.compile(r"^//     .*\n(?:(?://\n)?//     .*\n)*", re.MULTILINE)


def snippets():
    """Yields the file that holds each, its name, the offset at which it starts, and its code."""
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("docs/internals/*.md")]:
        if page.name == "tutorial.md":  # tests/shipping builds it as one program
            continue
        for number, match in enumerate(FENCED.finditer(page.read_text()), 1):
            name = "lava.glsl" if match[1] == "glsl" else f"{page.relative_to(ROOT)}.{number}"
            yield page, name, match.start(2), match[2]
    for header in sorted(ROOT.glob("include/scoria/**/*.h")):
        for number, match in enumerate(COMMENTED.finditer(header.read_text()), 1):
            name = f"{header.relative_to(ROOT / 'include')}.{number}"
            yield header, name, match.start(), re.sub(r"(?m)^//", "", match[0])


tests = "".join(path.read_text() for path in Path(__file__).parent.iterdir() if path.suffix != ".py")
for source, name, start, code in snippets():
    line = source.read_text().count("\n", 0, start) + 1
    if name not in tests:
        sys.exit(f'{source}:{line}: no test in tests/docs includes this snippet, as "{name}"')
    (FOLDER / name).parent.mkdir(parents=True, exist_ok=True)
    (FOLDER / name).write_text(code if name.endswith(".glsl") else f'#line {line} "{source}"\n{code}')
(FOLDER / "stamp").touch()
