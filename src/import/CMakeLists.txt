if(EMSCRIPTEN)
    scoria_module(scoria_engine DESKTOP convert.c find.c)
    return()
endif()

scoria_module(scoria_engine FOLDERS gltf)
