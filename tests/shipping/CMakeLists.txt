# tools/test-install tries the installed engine. These are the quick checks.
if(NOT SCORIA_ENGINE)
    return()
endif()

add_test(NAME shipping.new
    COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/new_test.py $<TARGET_FILE:scoria> ${CMAKE_C_COMPILER})

# The tutorial's blocks of C, in order, are one program.
set(tutorial ${PROJECT_SOURCE_DIR}/docs/tutorial.md)
add_custom_command(OUTPUT tutorial.c
    COMMAND awk "/^```/ { inside = /^```c$/; next } inside { print > \"tutorial.c\" }" ${tutorial}
    DEPENDS ${tutorial}
    VERBATIM)
add_executable(shipping_tutorial_test EXCLUDE_FROM_ALL tutorial.c)
target_link_libraries(shipping_tutorial_test PRIVATE scoria::engine)
set_target_properties(shipping_tutorial_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_dependencies(tests shipping_tutorial_test)

# A dash and a walk gather one gem. Its five seconds and the first thirty then run out.
add_test(NAME shipping.tutorial
    COMMAND shipping_tutorial_test sim --ticks 2200 --input ${CMAKE_CURRENT_SOURCE_DIR}/dash.jsonl
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/starter/assets)
set_tests_properties(shipping.tutorial PROPERTIES
    PASS_REGULAR_EXPRESSION "\"tick\": (209|210)[0-9],[^\n]*\"lose\""
    FAIL_REGULAR_EXPRESSION "warning")
