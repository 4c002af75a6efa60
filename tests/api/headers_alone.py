#!/usr/bin/env python3
"""Each public header compiles alone as strict C17, and defines no macro without the prefix."""

import re
import subprocess
import sys
from pathlib import Path

INCLUDE = Path(__file__).resolve().parents[2] / "include"
STRICT = ["-std=c17", "-pedantic-errors", "-Wall", "-Wextra", "-Wshadow", "-Werror", "-fsyntax-only"]

headers = sorted(INCLUDE.rglob("*.h"))
assert headers
for header in headers:
    source = f"#include <{header.relative_to(INCLUDE)}>\n"
    subprocess.run([sys.argv[1], *STRICT, f"-I{INCLUDE}", "-xc", "-"], input=source, text=True, check=True)
    for macro in re.findall(r"^#define (\w+)", header.read_text(encoding="utf-8"), re.MULTILINE):
        assert macro.startswith(("SC_", "sc_")), f"{header} defines {macro}"
