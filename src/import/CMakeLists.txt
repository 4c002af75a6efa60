if(EMSCRIPTEN)
    scoria_module(scoria_engine)
    return()
endif()

scoria_module(scoria_engine FOLDERS gltf)
