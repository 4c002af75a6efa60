# scoria-bench times Scoria beside the libraries it stands in for. Each peer is optional.
enable_language(CXX)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(scoria-bench EXCLUDE_FROM_ALL ${sources})
target_include_directories(scoria-bench PRIVATE .)
target_link_libraries(scoria-bench PRIVATE scoria_private scoria_sim)
set_target_properties(scoria-bench PROPERTIES CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF)
if(SCORIA_ENGINE)
    target_link_libraries(scoria-bench PRIVATE scoria_engine)
    target_compile_definitions(scoria-bench PRIVATE BENCH_WITH_ENGINE)
endif()

# bench_peer(NAME HEADER file [LIBRARIES name...] [OPTIONS flag...])
# If the peer is installed, this adds peers/NAME_* to the program and defines BENCH_WITH_NAME, in capitals.
function(bench_peer name)
    cmake_parse_arguments(PARSE_ARGV 1 peer "" HEADER "LIBRARIES;OPTIONS")
    find_path(${name}_include ${peer_HEADER})
    set(found ${${name}_include})
    set(libraries)
    foreach(library IN LISTS peer_LIBRARIES)
        find_library(${library}_library ${library})
        list(APPEND libraries ${${library}_library})
    endforeach()
    if("${found};${libraries}" MATCHES NOTFOUND)
        message(STATUS "Benchmarks will skip ${name}, which is not installed")
        return()
    endif()

    file(GLOB sources CONFIGURE_DEPENDS peers/${name}_*.c peers/${name}_*.cpp)
    set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "-DNDEBUG;${peer_OPTIONS}")
    string(TOUPPER ${name} capitals)
    target_sources(scoria-bench PRIVATE ${sources})
    target_include_directories(scoria-bench SYSTEM PRIVATE ${found})
    target_link_libraries(scoria-bench PRIVATE ${libraries})
    target_compile_definitions(scoria-bench PRIVATE BENCH_WITH_${capitals})
endfunction()

bench_peer(embree HEADER embree3/rtcore.h LIBRARIES embree3)
bench_peer(entt HEADER entt/entity/registry.hpp)
bench_peer(recast HEADER recastnavigation/Recast.h LIBRARIES Recast Detour DetourCrowd)
# These must match how conda-forge built the library, which its own CMake target does not.
bench_peer(jolt HEADER Jolt/Jolt.h LIBRARIES Jolt
    OPTIONS -DJPH_SHARED_LIBRARY -DJPH_CROSS_PLATFORM_DETERMINISTIC -DJPH_OBJECT_STREAM
            -mavx2 -mbmi -mpopcnt -mlzcnt -mf16c -fno-rtti)

# scoria-arrivals walks random routes of any level with the real character.
if(SCORIA_ENGINE)
    add_executable(scoria-arrivals EXCLUDE_FROM_ALL arrivals/main.c)
    target_link_libraries(scoria-arrivals PRIVATE scoria_private scoria_engine)
endif()
