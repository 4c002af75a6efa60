scoria_module(scoria_engine)

pkg_check_modules(openal REQUIRED IMPORTED_TARGET GLOBAL openal)
target_link_libraries(scoria_engine PRIVATE PkgConfig::openal)
