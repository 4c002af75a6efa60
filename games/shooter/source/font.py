"""Writes pixels.ttf, a TrueType font of capitals in which each pixel is a square."""

import struct
from pathlib import Path

UNIT = 128  # of the font's units in a pixel
LETTERS = {  # seven rows from the top, each a digit of base 32 whose bits are five pixels
    "A": "ehhvhhh", "B": "uhhuhhu", "C": "ehggghe", "D": "uhhhhhu", "E": "vgguggv", "F": "vgguggg",
    "G": "ehgnhhf", "H": "hhhvhhh", "I": "e44444e", "J": "72222ic", "K": "hikokih", "L": "ggggggv",
    "M": "hrllhhh", "N": "hppljjh", "O": "ehhhhhe", "P": "uhhuggg", "Q": "ehhhlid", "R": "uhhukih",
    "S": "fgge11u", "T": "v444444", "U": "hhhhhhe", "V": "hhhhaa4", "W": "hhhllrh", "X": "hha4ahh",
    "Y": "hha4444", "Z": "v1248gv", "0": "ehjlphe", "1": "4c4444e", "2": "eh168gv", "3": "u11e11u",
    "4": "26aiv22", "5": "vgu11he", "6": "egguhhe", "7": "v124888", "8": "ehhehhe", "9": "ehhf11e",
    " ": "0000000", ".": "0000004", ",": "0000448", ":": "0040040", "!": "4444404", "?": "eh12404",
    "-": "000e000", "+": "044v440", "%": "pp248jj", "/": "11248gg", "'": "4480000", "[": "6444446",
    "]": "c44444c", "(": "2488842", ")": "8422248", "=": "00v0v00", "<": "0248420", ">": "0842480",
}


def words(*numbers: int) -> bytes:
    return b"".join(struct.pack(">H", number & 0xFFFF) for number in numbers)


def glyph(rows: str) -> bytes:
    corners = [((column + x) * UNIT, (6 - row + y) * UNIT)
               for row, digit in enumerate(rows) for column in range(5) if int(digit, 32) & 16 >> column
               for x, y in ((0, 0), (0, 1), (1, 1), (1, 0))]
    if not corners:
        return b""
    moves = [now[axis] - before[axis] for axis in (0, 1) for before, now in zip([(0, 0), *corners], corners)]
    return (words(len(corners) // 4, 0, 0, 5 * UNIT, 7 * UNIT, *range(3, len(corners), 4), 0)
            + b"\1" * len(corners) + words(*moves))


def tables() -> dict[bytes, bytes]:
    glyphs = [glyph(rows) for rows in ["vhhhhhv", *LETTERS.values()]]
    numbers = [("\0" + "".join(LETTERS)).find(chr(code).upper()) for code in range(32, 127)]
    return {
        b"cmap": words(0, 1, 3, 1, 0, 12, 6, 10 + 2 * len(numbers), 0, 32, len(numbers),
                       *(max(number, 0) for number in numbers)),
        b"glyf": b"".join(glyphs),
        b"head": words(1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5, 0, 8 * UNIT, *[0] * 10, 5 * UNIT, 7 * UNIT, 0, 8, 2,
                       0, 0),
        b"hhea": words(1, 0, 9 * UNIT, -2 * UNIT, 0, 6 * UNIT, 0, 0, 5 * UNIT, 1, *[0] * 7, len(glyphs)),
        b"hmtx": words(6 * UNIT, 0) * len(glyphs),
        b"loca": words(*(len(b"".join(glyphs[:i])) // 2 for i in range(len(glyphs) + 1))),
        b"maxp": words(1, 0, len(glyphs), 140, 35, 0, 0, 1, *[0] * 8),
    }


def main() -> None:
    parts = tables()
    directory, body = words(1, 0, len(parts), 64, 2, 16 * len(parts) - 64), b""
    for tag, table in parts.items():
        padded = table + bytes(-len(table) % 4)
        checksum = sum(number for number, in struct.iter_unpack(">I", padded)) % 2 ** 32
        directory += tag + struct.pack(">III", checksum, 12 + 16 * len(parts) + len(body), len(table))
        body += padded
    (Path(__file__).parents[1] / "assets" / "pixels.ttf").write_bytes(directory + body)


if __name__ == "__main__":
    main()
