scoria_module(scoria_sim DESKTOP file.c system_posix.c system_windows.c)

if(NOT EMSCRIPTEN)
    find_package(Threads REQUIRED)
    target_link_libraries(scoria_sim PRIVATE Threads::Threads)
endif()
