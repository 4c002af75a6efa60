scoria_module(scoria_engine)

pkg_check_modules(gles REQUIRED IMPORTED_TARGET GLOBAL glesv2 egl)
target_link_libraries(scoria_engine PRIVATE PkgConfig::gles)
