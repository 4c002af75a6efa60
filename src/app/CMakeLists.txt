scoria_module(scoria_engine)

pkg_check_modules(jansson REQUIRED IMPORTED_TARGET GLOBAL jansson)
target_link_libraries(scoria_engine PRIVATE PkgConfig::jansson)

add_subdirectory(program)
