if(SCORIA_ENGINE)
    scoria_tests(scoria_engine PkgConfig::jansson)
endif()
