# It needs only the simulation, so that it also builds for other platforms: see tools/check-golden.
add_executable(scoria-golden EXCLUDE_FROM_ALL golden.c brawl.c traffic.c)
target_link_libraries(scoria-golden PRIVATE scoria_sim)
if(EMSCRIPTEN)
    target_link_options(scoria-golden PRIVATE -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=8MB -sEXIT_RUNTIME -sWASM_BIGINT
        -O0) # the quickest link
endif()

if(SCORIA_TESTS)
    add_dependencies(tests scoria-golden)
    add_test(NAME golden.hashes COMMAND scoria-golden)
endif()
