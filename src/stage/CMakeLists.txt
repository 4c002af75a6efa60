include(${PROJECT_SOURCE_DIR}/cmake/Shaders.cmake)

scoria_module(scoria_engine DESKTOP screenshot.c)
add_subdirectory(animation)
add_subdirectory(debug)
add_subdirectory(draw)
add_subdirectory(effects)
add_subdirectory(font)
add_subdirectory(shaders)
add_subdirectory(sound)
add_subdirectory(ui)

scoria_desktop_libraries(stb stb)
