# The web needs only the marks, so that levels mean the same there.
scoria_module(scoria_engine DESKTOP
    archive.c bot.c check.c explore.c fight.c leaks.c map.c moves.c objectives.c traps.c unreached.c visit.c)
