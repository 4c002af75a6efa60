if(SCORIA_ENGINE)
    scoria_tests(scoria_engine ${MESHOPTIMIZER_LIBRARY})
endif()
