"""Runs the zips for Windows under Wine, against the build for Linux. tools/test-windows starts this."""

import array
import json
import math
import os
import shutil
import subprocess
import time
import unittest
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
SCRATCH = BUILD / "windows-tests"
PREFIX = BUILD / "wine"
FOLDER = "Zoë's 火山 games"  # which no single legacy code page can spell
HOME = PREFIX / "drive_c" / FOLDER
PATIENCE = 120  # seconds for a step

os.environ.update(WINEPREFIX=str(PREFIX), WINEDEBUG="-all", LC_ALL="C.UTF-8",
                  WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe,winemenubuilder.exe=",
                  ALSOFT_CONF="C:\\alsoft.ini", XDG_DATA_HOME=str(SCRATCH / "linux-user"))


def setUpModule():
    for folder in (SCRATCH, HOME, *PREFIX.glob("drive_c/users/*/AppData/Roaming/[Ss]coria*")):
        shutil.rmtree(folder, ignore_errors=True)
    SCRATCH.mkdir()
    PREFIX.mkdir(exist_ok=True)
    quiet = dict(stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    subprocess.run(["wineserver", "--persistent=60"], **quiet)  # or each program would boot Wine anew
    unittest.addModuleCleanup(subprocess.run, ["wineserver", "--kill"])
    subprocess.run(["wineboot"], **quiet)
    (PREFIX / "drive_c/alsoft.ini").write_text(
        "drivers=wave\nsample-type=int16\nchannels=stereo\n[wave]\nfile=C:\\sound.wav\n")
    for archive in (BUILD / "windows").glob("*.zip"):
        with zipfile.ZipFile(archive) as files:
            files.extractall(HOME / archive.stem)


def run(*command, status=0):
    done = subprocess.run(list(map(str, command)), cwd=HOME, capture_output=True, timeout=PATIENCE)
    assert done.returncode == status, f"{command} gave {done.returncode}: {done.stdout} {done.stderr}"
    return done.stdout.decode() if status < 2 else done.stderr.decode()


def on_windows(game, *arguments, status=0):
    return run("wine", f"{game}\\{game}.exe", *arguments, status=status)


def on_linux(game, *arguments):
    return run(BUILD / game, *arguments)


def wait_for(what, condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.1)
    return result


def xdotool(*arguments):
    return subprocess.run(["xdotool", *arguments], capture_output=True, text=True).stdout.strip()


def focus(title):
    window = wait_for(title, lambda: xdotool("search", "--onlyvisible", "--name", f"^{title}$"))
    xdotool("windowfocus", "--sync", window, "mousemove", "--window", window, "80", "60")


class Simulation(unittest.TestCase):
    def test_the_golden_hashes_hold_with_threads(self):
        run("wine", BUILD / "windows-build/scoria-golden.exe")

    def test_every_game_gives_the_trace_that_it_gives_on_linux(self):
        for script in ROOT.glob("games/*/win.jsonl"):
            game = script.parent.name
            with self.subTest(game):
                arguments = ["sim", "--input", script, "--ticks", 300, "--watch", "Player", "--threads", 2]
                self.assertEqual(on_windows(game, *arguments), on_linux(game, *arguments))

    def test_saves_and_recordings_cross_both_ways(self):
        sim = ["shooter", "sim", "--input", ROOT / "games/shooter/win.jsonl", "--ticks"]
        end = on_linux(*sim, 200).splitlines()[-1]
        on_linux(*sim, 100, "--save", "é.save", "--record", "é.replay")
        on_windows(*sim, 100, "--save", f"C:\\{FOLDER}\\ü.save", "--record", ".\\ü.replay")
        for system, stem in ((on_windows, "é"), (on_linux, "ü")):
            self.assertEqual(system(*sim, 200, "--load", f"{stem}.save").splitlines()[-1], end)
            self.assertIn("plays as recorded", system("shooter", "replay", f"{stem}.replay", "--verify"))


class Playing(unittest.TestCase):
    def start(self, *command, **streams):
        game = self.enterContext(subprocess.Popen(["wine", *map(str, command)], cwd=HOME, **streams))
        self.addCleanup(game.kill)
        return game

    def test_keys_move_the_player_with_sound_and_a_save(self):
        on_linux("shooter", "sim", "--input", ROOT / "games/shooter/win.jsonl", "--ticks", 2,
                 "--save", "begun.save")  # past the title screen, and standing still
        game = self.start("shooter\\shooter.exe", "play", "--load", "begun.save", "--ticks", 150,
                          "--size", "160x90", "--save", "keys.save", "--record", "keys.replay",
                          "--screenshot", SCRATCH / "shooter.png")
        focus("Slagworks")

        def has_ended():  # the presses are repeated, since the game may still be loading
            xdotool("keyup", "w", "keydown", "w", "click", "1")
            return game.poll() is not None

        wait_for("the last tick", has_ended)
        xdotool("keyup", "w")
        self.assertEqual(game.returncode, 0)

        def place(save):
            trace = on_linux("shooter", "sim", "--watch", "Player", "--ticks", 151, "--load", save)
            return json.loads(trace.splitlines()[-1])["entities"]["Player"]["transform"]["position"]

        self.assertGreater(math.dist(place("begun.save"), place("keys.save")), 2)
        self.assertIn("plays as recorded", on_linux("shooter", "replay", "keys.replay", "--verify"))
        sound = (PREFIX / "drive_c/sound.wav").read_bytes()
        self.assertGreater(max(array.array("h", sound[sound.index(b"data") + 8:])), 1000)

    def test_a_saved_level_is_reloaded_and_settings_go_to_appdata(self):
        shutil.copy(HOME / "scoria/level.glb", HOME / "live é.glb")
        log = SCRATCH / "reload.log"
        game = self.start("scoria\\scoria.exe", "play", ".\\live é.glb", "--size", "160x120",
                          stderr=self.enterContext(log.open("w")))
        focus("Scoria")
        xdotool("key", "F11")
        settings = "drive_c/users/*/AppData/Roaming/Scoria/settings.json"
        wait_for("the settings", lambda: list(PREFIX.glob(settings)))
        shutil.copy2(HOME / "live é.glb", HOME / "draft.glb")  # the same size and time, but another file
        (HOME / "draft.glb").replace(HOME / "live é.glb")
        wait_for("the reload", lambda: "Reloaded .\\live é.glb" in log.read_text())
        focus("Scoria")
        xdotool("key", "alt+F4")
        self.assertEqual(game.wait(PATIENCE), 0)

    def test_an_error_goes_to_the_terminal_or_else_to_a_message_box(self):
        self.assertIn("shooter: nö.glb", on_windows("shooter", "play", "nö.glb", status=2))
        game = self.start("start", "/wait", "shooter\\shooter.exe", "play", "nö.glb")
        focus("Slagworks")
        xdotool("key", "Return")
        self.assertEqual(game.wait(PATIENCE), 2)


class Designing(unittest.TestCase):
    def test_a_level_is_checked_and_packed_with_no_compiler(self):
        def scoria(*arguments, status=0):
            return run("wine", "scoria\\scoria.com", *arguments, status=status)

        self.assertIn("scoria/__init__.py", zipfile.ZipFile(HOME / "scoria/scoria-blender.zip").namelist())
        scoria("new", f"C:\\{FOLDER}\\my jam\\Café")
        level = "my jam\\Café\\assets\\level.glb"
        check = ["check", "--json", "--budget", 20000]
        on_both = [subprocess.run(list(map(str, command)), cwd=HOME, capture_output=True).stdout
                   for command in (["wine", "scoria\\scoria.com", *check, level],
                                   [BUILD / "scoria", *check, level.replace("\\", "/")])]
        self.assertEqual(*map(json.loads, on_both))

        scoria("pack", level, "--out", "handed\\out")
        self.assertIn("onto itself", scoria("pack", level, "--out", "SCORIA", status=2))
        trace = scoria("sim", level, "--ticks", 5)
        shutil.rmtree(HOME / "my jam")
        self.assertEqual(run("wine", "handed\\out\\scoria.exe", "sim", "--ticks", 5), trace)
        self.assertIn("openal-soft", (HOME / "handed/out/engine-licenses.txt").read_text())


if __name__ == "__main__":
    unittest.main(verbosity=2)
