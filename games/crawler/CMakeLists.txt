scoria_add_game(crawler SOURCES crawler.c combat.c effects.c screens.c ASSETS assets SHADERS flagstone.glsl)
