"""The plan of each level. A letter is a square of 2 m, and north is up.

    #  wall        .  floor      =  carpet     I  pillar      T  tomb       f  brazier    Y  obelisk
    u  urns        b  barrels    o  skulls     +  potion      x  grave      X  stairs
    @  the hero    s  skeletons  a  acolyte    B  butcher     K  king
    G  gate        F  fire       !  where a fight begins      E  fire that is lit when it does
"""

CELL = 2
Square = tuple[int, int]  # its middle, in metres

TITLE = """
    #########
    #fY...Yf#
    #...K...#
    #IsB=saI#
    #sss=sss#
    #fas=ssf#
    #.ss=ss.#
    #f..=.f.#
    #u..@.ub#
    #...=...#
    #...=...#
    #########
"""

CRYPT = """
    #####################
    #f.a..s..o.u#u.f.X.f#
    #..T..s..T..#....=..#
    #b.s.....s.......=.a#
    #b.T..s..T....s.s=s.#
    #f....a....f#b...=.+#
    ####...######uu.f=.b#
    #u.f...f.uu##########
    #.s..s..s..#
    #b.I....I.o#
    #bb..s....f#
    ####.=.#####
    #u.f.=.f.b#
    #u...=..bb#
    #.T..@..ou#
    ###########
"""

OSSUARY = """
    #################
    #######fXf#######
    #######.=.#######
    #######GGG#######
    #fu.x.x.=.x.x.uf#
    #.x.a.x.B.x.a.x.#
    #x..I...=...I..x#
    #.x...x.=.x...x.#
    #x.o..f.=.f..o.x#
    #+x.....=.....x+#
    #x..I.x.=.x.I..x#
    #.x.b...=...b.x.#
    #f.x.x..=..x.x.f#
    #bu.x..!!!..x.ub#
    #######.=.#######
    ######f.=.f######
    ######u.@.b######
    #################
"""

THRONE = """
    ###############
    ######fXf######
    ######.=.######
    ######FFF######
    #fu.f..=..f.uf#
    #.x..Y.K.Y..x.#
    #..I...=...I..#
    #+x....=....x+#
    #..f...=...f..#
    #.x.o..=..o.x.#
    #..I...=...I..#
    #!!!!!!!!!!!!!#
    #fb....=....bf#
    ######EEE######
    ####uf.=.fu####
    ####+..@..b####
    ###############
"""


def cells(plan: str) -> dict[Square, str]:
    """The letter at each square."""
    return {(CELL * column, -CELL * row): letter
            for row, line in enumerate(plan.split()) for column, letter in enumerate(line)}


def places(plan: str, letters: str) -> list[Square]:
    return [place for place, letter in cells(plan).items() if letter in letters]
