if(SCORIA_ENGINE)
    # It needs a display, so it is no *_test.c, which would be run without one.
    add_executable(platform_window_test EXCLUDE_FROM_ALL window.c)
    target_link_libraries(platform_window_test PRIVATE scoria_engine scoria_test_support PkgConfig::sdl2)
    set_target_properties(platform_window_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_dependencies(tests platform_window_test)
    add_test(NAME platform.window COMMAND xvfb-run --auto-servernum --server-args=-noreset $<TARGET_FILE:platform_window_test>)
endif()
