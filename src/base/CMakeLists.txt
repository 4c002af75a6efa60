scoria_module(scoria_sim DESKTOP file.c)

if(NOT EMSCRIPTEN)
    find_package(Threads REQUIRED)
    target_link_libraries(scoria_sim PRIVATE Threads::Threads)
endif()
