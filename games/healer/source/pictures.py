"""Draws the north-west quarter of each arena. Any paint program can edit the results."""

from pathlib import Path

from kit.picture import from_text, write_png

ASSETS = Path(__file__).parents[1] / "assets"
LEGEND = {"#": "000000", "/": "404040", ".": "FFFFFF", ",": "C0C0C0",
          "o": "FFFF00", "W": "0000FF", "B": "FF0000"}
ARENAS = {
    "garden": """_____/###
                 ____/,.,.
                 ___/,.,.,
                 __/,.,.,B
                 _/,.W.ooo
                 /,.,.B,.,
                 #.,.o,.,.
                 #,.,o.,.o
                 #.,Bo,.oo""",
    "forge": """_____/###
                ____/oooo
                ___/o.,.,
                __/o.,.WW
                _/o.B.,.,
                /o.,.,.,.
                #o,.,.W.B
                #o.W.,.oo
                #o,W,.Boo""",
}

for name, art in ARENAS.items():
    write_png(ASSETS / f"{name}_arena.png", from_text(art, LEGEND))
