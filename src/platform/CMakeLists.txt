scoria_module(scoria_engine DESKTOP sdl.c system_desktop.c)

scoria_desktop_libraries(sdl2 sdl2>=2.26)
scoria_desktop_libraries(jansson jansson)
