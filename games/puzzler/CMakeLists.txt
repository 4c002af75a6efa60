scoria_add_game(puzzler SOURCES puzzler.c ASSETS assets SHADERS lava.glsl masonry.glsl)
