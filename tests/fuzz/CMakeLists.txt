# One program holds every fuzzer, and tools/fuzz runs it. It needs clang's sanitizers.
if(NOT SCORIA_ENGINE)
    return()
endif()
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(scoria-fuzz EXCLUDE_FROM_ALL ${sources})
target_compile_definitions(scoria-fuzz PRIVATE SOURCE_ROOT="${PROJECT_SOURCE_DIR}")
target_link_libraries(scoria-fuzz PRIVATE scoria_engine scoria_private PkgConfig::jansson)
target_link_options(scoria-fuzz PRIVATE -fsanitize=fuzzer)
