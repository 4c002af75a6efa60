scoria_module(scoria_engine)

scoria_desktop_libraries(openal openal)
