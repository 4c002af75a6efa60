scoria_module(scoria_engine)
if(EMSCRIPTEN)
    return()
endif()

add_subdirectory(gltf)

pkg_check_modules(IMPORT_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL jansson stb)
find_library(MESHOPTIMIZER_LIBRARY meshoptimizer REQUIRED)
target_link_libraries(scoria_engine PRIVATE PkgConfig::IMPORT_LIBRARIES ${MESHOPTIMIZER_LIBRARY})
