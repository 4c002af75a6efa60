include(${PROJECT_SOURCE_DIR}/cmake/Shaders.cmake)

scoria_module(scoria_engine)
add_subdirectory(animation)
add_subdirectory(draw)
add_subdirectory(font)
add_subdirectory(shaders)
add_subdirectory(sound)

pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)
target_link_libraries(scoria_engine PRIVATE PkgConfig::stb)
