# The web needs only the marks, so that levels mean the same there.
scoria_module(scoria_engine DESKTOP
    archive.c check.c explore.c fight.c leaks.c map.c moves.c pilot.c things.c traps.c unreached.c visit.c)
