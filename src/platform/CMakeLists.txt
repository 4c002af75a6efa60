scoria_module(scoria_engine DESKTOP posix.c sdl.c)

scoria_desktop_libraries(sdl2 sdl2>=2.26)
