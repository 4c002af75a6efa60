"""Checks that every link, anchor, source path and public name in the Markdown pages exists.

The argument is the checkout.
"""

import re
import sys
from pathlib import Path
from typing import Iterator

ROOT = Path(sys.argv[1]).resolve()
FOLDERS = "bench cmake docs examples games include src starter tests tools web".split()
FILES = [path for folder in FOLDERS for path in (ROOT / folder).rglob("*")
         if "node_modules" not in path.relative_to(ROOT).parts]
PAGES = sorted([*ROOT.glob("*.md"), *(path for path in FILES if path.suffix == ".md")])
HEADERS = "".join(header.read_text("utf-8") for header in ROOT.glob("include/**/*.h"))
PUBLIC_NAMES = set(re.findall(r"\w+", HEADERS))


def prose(page: Path) -> str:
    return re.sub(r"(?ms)^```.*?^```$", "", page.read_text("utf-8"))


def anchors(page: Path) -> set[str]:
    """The anchors that GitHub gives the page's headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page: Path) -> Iterator[str]:
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page)):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        if not target.exists() or (anchor and target.suffix == ".md" and anchor not in anchors(target)):
            yield link


def exists(code: str) -> bool:
    """False for a path in the checkout, a source file's name or a public name that is not there."""
    if re.fullmatch(rf"({'|'.join(FOLDERS)})/[\w./*-]*", code):
        return any(ROOT.glob(code))
    if re.fullmatch(r"[\w/*]+\.[ch]", code):
        return any(path.match(code) for path in FILES)
    name = re.fullmatch(r"((?:sc|SC)_\w+)(\(.*\))?", code)
    return not name or name[1] in PUBLIC_NAMES


def main() -> None:
    faults = []
    for page in PAGES:
        missing = list(broken_links(page))
        if page.name != "CHANGELOG.md":  # which may name what has been removed
            missing += [code for code in re.findall(r"`([^`]+)`", prose(page)) if not exists(code)]
        faults += [f"{page.relative_to(ROOT)}: {what} does not exist" for what in missing]
    if faults or not PAGES:
        sys.exit("\n".join(faults) or f"{ROOT} has no pages")


if __name__ == "__main__":
    main()
