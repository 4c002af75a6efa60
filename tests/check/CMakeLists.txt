if(NOT SCORIA_ENGINE)
    return()
endif()
scoria_tests(scoria_engine)
