scoria_module(scoria_engine DESKTOP clock.c relay_link.c sdl.c udp.c)
if(WIN32)
    target_link_libraries(scoria_engine PRIVATE ws2_32)
endif()

# A game looks first among the libraries that `pack` puts beside it. A DT_RPATH, unlike the newer DT_RUNPATH, also
# holds for what those libraries load. The flags are in a file, since build tools mangle the $ of $ORIGIN.
if(CMAKE_SYSTEM_NAME STREQUAL Linux) # CMake 3.25 sets LINUX also when it cross-compiles on Linux
    target_link_options(scoria_engine INTERFACE @${PROJECT_SOURCE_DIR}/cmake/linux-link.rsp)
endif()
