include(${PROJECT_SOURCE_DIR}/cmake/Shaders.cmake)

scoria_module(scoria_engine FOLDERS animation debug draw effects light ui DESKTOP draw/webp.c png.c)
add_subdirectory(font)
add_subdirectory(shaders)
add_subdirectory(sound)
