"""Compares Direct3D 11's pictures with Vulkan's, under Wine 10. tools/test-direct3d starts this."""

import functools
import os
import shutil
import struct
import subprocess
import time
import unittest
import zlib
from pathlib import Path

HERE = Path(__file__).resolve().parents[2]
PICTURES = HERE / "build/direct3d-tests"
PREFIX = HERE / "build/wine-10"
GAMES = ("crawler", "delver", "healer", "puzzler", "shooter")
WIDTH, HEIGHT = 320, 180
TICKS, FRAMES = 200, 4  # a save from within the first level, and the frames drawn from there
PATIENCE = 300  # seconds for a step

# Of 255. Two drivers filter textures and place samples differently, so edges and far textures differ.
MOST_MEAN_DIFFERENCE = 0.5
VISIBLE_DIFFERENCE = 16
MOST_VISIBLY_DIFFERENT = 0.01  # of the pixels

os.environ.update(WINEPREFIX=str(PREFIX), WINEDEBUG="-all", ALSOFT_DRIVERS="null",
                  XDG_CACHE_HOME=str(PICTURES / "cache"),  # where Mesa keeps its compiled shaders
                  WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe,winemenubuilder.exe=")


def setUpModule():
    PICTURES.mkdir(exist_ok=True)
    PREFIX.mkdir(exist_ok=True)
    for settings in PREFIX.glob("drive_c/users/*/AppData/Roaming/scoria-*"):  # which remember fullscreen
        shutil.rmtree(settings)
    quiet = dict(stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    subprocess.run(["wineserver", "--persistent=60"], **quiet)  # or each program would boot Wine anew
    unittest.addModuleCleanup(subprocess.run, ["wineserver", "--kill"])
    subprocess.run(["wineboot"], **quiet)


def predict(kind, left, above, corner):
    """PNG's five filters."""
    if kind == 4:
        return min((left, above, corner), key=lambda value: abs(left + above - corner - value))
    return (0, left, above, (left + above) // 2)[kind]


def read_png(path):
    """The width, the height, and the RGB of each pixel."""
    data, at, packed = path.read_bytes(), 8, b""
    width, height, _, color_type = struct.unpack_from(">IIBB", data, 16)
    while at < len(data):
        size, kind = struct.unpack_from(">I4s", data, at)
        packed += data[at + 8:at + 8 + size] if kind == b"IDAT" else b""
        at += size + 12
    step = {2: 3, 6: 4}[color_type]
    rows, length, pixels = zlib.decompress(packed), 1 + width * step, []
    above = bytearray(step + width * step)
    for start in range(0, len(rows), length):
        row = bytearray(step) + rows[start + 1:start + length]
        for i in range(step, len(row)):
            row[i] = (row[i] + predict(rows[start], row[i - step], above[i], above[i - step])) & 255
        pixels += [tuple(row[i:i + 3]) for i in range(step, len(row), step)]
        above = row
    return width, height, pixels


def command(game, *arguments):
    return ["wine", str(HERE / f"build/windows/{game}/{game}.exe"), *map(str, arguments)]


def run(game, *arguments, **environment):
    """Follows the game's winning script, and returns the warnings."""
    done = subprocess.run(command(game, *arguments, "--input", HERE / f"games/{game}/win.jsonl"),
                          cwd=PICTURES, env=os.environ | environment, capture_output=True, text=True,
                          timeout=PATIENCE)
    assert done.returncode == 0, f"{game} gave {done.returncode}: {done.stderr}"
    return done.stderr


@functools.cache
def save_of(game):
    run(game, "sim", "--ticks", TICKS, "--save", f"{game}.save")
    return f"{game}.save"


def screenshot(game, name, *arguments, **environment):
    """Returns the pixels and the warnings."""
    path = PICTURES / f"{game}-{name}.png"
    path.unlink(missing_ok=True)
    warnings = run(game, "play", "--headless", "--size", f"{WIDTH}x{HEIGHT}", "--load", save_of(game),
                   "--ticks", TICKS + FRAMES, "--screenshot", path.name, *arguments, **environment)
    return read_png(path)[2], warnings


def xdotool(*arguments):
    return subprocess.run(["xdotool", *arguments], capture_output=True, text=True).stdout.strip()


def wait_for(what, condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.5)
    return result


def colors_on_screen(left, top, side):
    """How many colours a square of the screen has. Xvfb keeps the screen in a file, in the format of xwd."""
    data = (PICTURES / "Xvfb_screen0").read_bytes()
    header = struct.unpack_from(">20I", data)
    start, row = header[0] + 12 * header[19], header[12]
    places = (start + y * row + 4 * x for y in range(top, top + side) for x in range(left, left + side))
    return len({data[at:at + 3] for at in places})


class Direct3D(unittest.TestCase):
    def test_every_game_looks_as_with_vulkan(self):
        for game in GAMES:
            with self.subTest(game):
                expected, _ = screenshot(game, "vulkan", "--renderer", "vulkan")
                drawn, _ = screenshot(game, "d3d11", "--renderer", "d3d11")
                gaps = [[abs(a - b) for a, b in zip(*pair)] for pair in zip(expected, drawn, strict=True)]
                mean = sum(map(sum, gaps)) / (3 * len(gaps))
                visible = sum(max(gap) > VISIBLE_DIFFERENCE for gap in gaps) / len(gaps)
                print(f"{game}: differs by {mean:.2f} of 255 on average and {max(map(max, gaps))} at most, "
                      f"and by over {VISIBLE_DIFFERENCE} in {visible:.2%} of the pixels", flush=True)
                self.assertGreater(len(set(expected)), 500)
                self.assertLess(mean, MOST_MEAN_DIFFERENCE)
                self.assertLess(visible, MOST_VISIBLY_DIFFERENT)

    def test_it_is_used_where_vulkan_is_missing(self):
        drawn, warnings = screenshot("puzzler", "fallback", VK_DRIVER_FILES="/nonexistent.json")
        self.assertIn("drawing with Direct3D 11", warnings)
        self.assertGreater(len(set(drawn)), 500)

    def test_the_picture_grows_with_the_window_to_fullscreen(self):
        game = subprocess.Popen(command("shooter", "play", "--size", f"{WIDTH}x{HEIGHT}",
                                        "--renderer", "d3d11"))
        self.addCleanup(game.wait)
        self.addCleanup(game.kill)
        window = wait_for("the window", lambda: xdotool("search", "--onlyvisible", "--name", "^Slagworks$"))
        middle, beyond = (290, 210, 60), (500, 350, 60)  # the window is centred on a screen of 640x480
        wait_for("a picture", lambda: colors_on_screen(*middle) > 50)
        self.assertEqual(colors_on_screen(*beyond), 1)
        xdotool("windowfocus", "--sync", window, "sleep", "1", "key", "F11")
        wait_for("a larger picture", lambda: colors_on_screen(*beyond) > 10)
        (PICTURES / "window.xwd").write_bytes((PICTURES / "Xvfb_screen0").read_bytes())
        self.assertIsNone(game.poll())


if __name__ == "__main__":
    unittest.main()
