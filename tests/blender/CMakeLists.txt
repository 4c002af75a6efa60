# Blender runs once: it installs the add-on, tests it, and leaves the levels that levels_test.c loads.
if(SCORIA_ENGINE)
    scoria_tests(scoria_engine)
    set(environment PYTHONDONTWRITEBYTECODE=1 BLENDER_USER_SCRIPTS=${CMAKE_CURRENT_BINARY_DIR}/scripts
        BLENDER_USER_RESOURCES=${CMAKE_CURRENT_BINARY_DIR}/resources)
    add_test(NAME blender.addon
        COMMAND blender --background --factory-startup --python-exit-code 1
                --python ${CMAKE_CURRENT_SOURCE_DIR}/addon_test.py -- $<TARGET_FILE:scoria>)
    set_tests_properties(blender.addon PROPERTIES
        FIXTURES_SETUP blender_levels
        ENVIRONMENT "${environment}")
    set_tests_properties(blender.levels PROPERTIES FIXTURES_REQUIRED blender_levels)
endif()
