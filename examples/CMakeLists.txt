# Each NAME.c is a whole game, built as example_NAME. The tests run it for ten seconds of play.
file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(example_${name} EXCLUDE_FROM_ALL ${source})
    target_link_libraries(example_${name} PRIVATE scoria::engine)
    set_target_properties(example_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_dependencies(tests example_${name})
    add_test(NAME examples.${name} COMMAND example_${name} sim --ticks 600)
    set_tests_properties(examples.${name} PROPERTIES FAIL_REGULAR_EXPRESSION "warning")
endforeach()

# A second run, for what the trace must show.
function(expect_in_trace name pattern)
    add_test(NAME examples.${name}_trace COMMAND example_${name} sim --ticks 600)
    set_tests_properties(examples.${name}_trace PROPERTIES PASS_REGULAR_EXPRESSION "${pattern}")
endfunction()

expect_in_trace(animation "\"played\", \"entity\": \"Player\", \"clip\": \"Wave\"")
expect_in_trace(vehicles "\"lap\", \"entity\": \"Rival\"")
expect_in_trace(joints "\"snap\", \"entity\": \"Rope\"")
expect_in_trace(slots "\"slot_request\"")
expect_in_trace(wiring "\"opened\", \"entity\": \"Gate\"")
expect_in_trace(moves "\"arrive\", \"entity\": \"Hound\"")
expect_in_trace(water "\"enter\", \"entity\": \"River\", \"other\": \"Stone\"")

# A second run, which draws, for those that are about the picture.
set(debugging_flags --show help,colliders,wireframes,contacts,wiring,routes,times,fields)
set(joints_flags --show joints)
foreach(name IN ITEMS cameras trails debugging dialogue drawing effects hud inventory joints menu)
    add_test(NAME examples.${name}_picture
        COMMAND example_${name} play --headless --ticks 10 --size 160x90 ${${name}_flags})
    set_tests_properties(examples.${name}_picture PROPERTIES FAIL_REGULAR_EXPRESSION "warning")
endforeach()

scoria_add_shader(example_drawing lava.glsl)
