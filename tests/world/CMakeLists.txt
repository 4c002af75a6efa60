scoria_tests(scoria_sim)

add_test(NAME world.missing_field_does_not_compile
    COMMAND ${CMAKE_C_COMPILER} -std=c17 -fsyntax-only -I${PROJECT_SOURCE_DIR}/include
            -x c ${CMAKE_CURRENT_SOURCE_DIR}/missing_field.c.in)
set_tests_properties(world.missing_field_does_not_compile PROPERTIES
    PASS_REGULAR_EXPRESSION "error: .*sc_a_field_is_missing_from_SC_TYPE")
