scoria_tests(scoria_sim)

if(SCORIA_ENGINE)
    add_test(NAME level.property_reference
        COMMAND ${PROJECT_SOURCE_DIR}/tools/property_reference.py $<TARGET_FILE:scoria> --check)
endif()
