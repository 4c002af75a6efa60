if(SCORIA_ENGINE)
    scoria_tests(scoria_engine PkgConfig::jansson)
    target_link_libraries(app_play_test PRIVATE PkgConfig::sdl2) # for a virtual pad
    target_link_options(app_durability_test PRIVATE LINKER:--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc)
endif()
