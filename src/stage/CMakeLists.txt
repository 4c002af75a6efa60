include(${PROJECT_SOURCE_DIR}/cmake/Shaders.cmake)

scoria_module(scoria_engine)
add_subdirectory(animation)
add_subdirectory(draw)
add_subdirectory(effects)
add_subdirectory(font)
add_subdirectory(shaders)
add_subdirectory(sound)
add_subdirectory(ui)

pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)
target_link_libraries(scoria_engine PRIVATE PkgConfig::stb)
