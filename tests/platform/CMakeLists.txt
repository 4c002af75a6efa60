if(SCORIA_ENGINE)
    scoria_tests(scoria_engine PkgConfig::sdl2)
endif()
