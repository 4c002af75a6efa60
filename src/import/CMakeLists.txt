if(EMSCRIPTEN)
    scoria_module(scoria_engine)
    return()
endif()

scoria_module(scoria_engine FOLDERS gltf)

pkg_check_modules(IMPORT_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL jansson stb)
find_library(MESHOPTIMIZER_LIBRARY meshoptimizer REQUIRED)
target_link_libraries(scoria_engine PRIVATE PkgConfig::IMPORT_LIBRARIES ${MESHOPTIMIZER_LIBRARY})
