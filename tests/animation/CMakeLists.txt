if(SCORIA_ENGINE)
    scoria_tests(scoria_engine)

    add_test(NAME animation.make_rig COMMAND blender --background --factory-startup --python-exit-code 1
             --python ${CMAKE_CURRENT_SOURCE_DIR}/make_rig.py)
    set_tests_properties(animation.make_rig PROPERTIES FIXTURES_SETUP rig)
    set_tests_properties(animation.blender PROPERTIES FIXTURES_REQUIRED rig)
endif()
