"""Runs `scoria new` on folders of many names. Arguments: the program, and a C compiler."""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCORIA, COMPILER = sys.argv[1:]
STARTER = Path(__file__).resolve().parents[2] / "starter"


class New(unittest.TestCase):
    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def new(self, folder, where="."):
        return subprocess.run([SCORIA, "new", folder], cwd=self.home / where, capture_output=True)

    def program_of(self, folder):
        return re.search(r"scoria_add_game\((\S+)", (self.home / folder / "CMakeLists.txt").read_text())[1]

    def title_of(self, folder):
        """As the compiler reads it."""
        literal = re.search(rb'\.title = (".*"),\n', (self.home / folder / "game.c").read_bytes())[1]
        code = b"#include <stdio.h>\nint main(void) { fputs(" + literal + b", stdout); }\n"
        program = self.home / "title"
        subprocess.run([COMPILER, "-std=c17", "-Werror", "-xc", "-", "-o", program], input=code, check=True)
        return os.fsdecode(subprocess.check_output([program]))

    def test_a_game_is_whole_and_short(self):
        self.assertEqual(self.new("jams/hop").returncode, 0)
        game = self.home / "jams/hop"
        self.assertLess(len((game / "game.c").read_text().splitlines()), 80)
        for name in ("assets/level.blend", "assets/level.glb"):
            self.assertEqual((game / name).read_bytes(), (STARTER / name).read_bytes())
        for name in ("game.c", "CMakeLists.txt", "README.md", ".gitignore"):
            self.assertNotRegex((game / name).read_text(), "@[A-Z]+@")

    def test_any_name_stays_text(self):
        for title, program in (("Zoë's \"Big\" Day??!", "zoes-big-day"), ("a\\n %s ${X};(", "a-n-s-x"),
                               ("@NAME@", "name"), ("火山", "game"), ("Test", "test-game"),
                               ("É" * 100, "e" * 64)):
            with self.subTest(title):
                self.assertEqual(self.new(title).returncode, 0)
                self.assertEqual(self.title_of(title), title)
                self.assertEqual(self.program_of(title), program)

    def test_a_path_that_cmake_cannot_take_gets_a_warning(self):
        self.assertIn(b"CMake cannot build in a path that holds #", self.new("jam #3/hop").stderr)
        self.assertEqual(self.new("Zoë's $5 (hop)").stderr, b"")

    def test_the_readme_gets_no_markup(self):
        self.new("<script>*\nx")
        heading = (self.home / "<script>*\nx/README.md").read_text().splitlines()[0]
        self.assertEqual(heading, r"# \<script\>\* x")

    def test_the_name_is_the_folders_however_it_is_written(self):
        (self.home / "here").mkdir()
        self.new(".", where="here")
        self.new("there//")
        self.assertEqual([self.program_of("here"), self.program_of("there")], ["here", "there"])

    def test_what_exists_is_left_alone(self):
        (self.home / "mine").mkdir()
        (self.home / "mine/game.c").write_text("my work")
        for folder, cause in (("mine", b"not empty"), ("mine/game.c", b"Not a directory"), ("", b"")):
            result = self.new(folder)
            self.assertEqual(result.returncode, 2)
            self.assertIn(cause, result.stderr)
        self.assertEqual(sorted(path.name for path in self.home.rglob("*")), ["game.c", "mine"])
        self.assertEqual((self.home / "mine/game.c").read_text(), "my work")


unittest.main(argv=sys.argv[:1])
