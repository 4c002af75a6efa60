scoria_module(scoria_engine)

pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET GLOBAL sdl2>=2.26)
target_link_libraries(scoria_engine PRIVATE PkgConfig::sdl2)
