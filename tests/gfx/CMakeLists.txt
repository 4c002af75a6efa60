if(SCORIA_ENGINE)
    scoria_tests(scoria_engine)

    # It needs a display, so it is kept from scoria_tests, which would run it without one.
    find_package(X11 REQUIRED)
    add_executable(gfx_resize_test EXCLUDE_FROM_ALL window/resize.c)
    target_link_libraries(gfx_resize_test PRIVATE scoria_engine scoria_test_support X11::X11)
    set_target_properties(gfx_resize_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_dependencies(tests gfx_resize_test)
    add_test(NAME gfx.resize COMMAND xvfb-run --auto-servernum "--server-args=-noreset -screen 0 320x200x24"
                                     $<TARGET_FILE:gfx_resize_test>)
endif()
