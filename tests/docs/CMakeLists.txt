# These tests include each snippet of the manual and of the public headers, and check what it does.
# docs.links checks that what the pages refer to exists.
add_test(NAME docs.links COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/links_test.py ${PROJECT_SOURCE_DIR})

if(NOT SCORIA_ENGINE)
    return()
endif()

set(snippets ${CMAKE_CURRENT_BINARY_DIR}/snippets)
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md
    ${PROJECT_SOURCE_DIR}/docs/internals/*.md)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/*.h)
add_custom_command(OUTPUT ${snippets}/stamp ${snippets}/lava.glsl
    COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/snippets.py ${PROJECT_SOURCE_DIR} ${snippets}
    DEPENDS snippets.py ${pages} ${headers}
    VERBATIM)
file(GLOB sources *.c)
set_source_files_properties(${sources} PROPERTIES OBJECT_DEPENDS ${snippets}/stamp)
include_directories(${snippets})

scoria_tests(scoria_engine gameplay_test_helpers stage_test_helpers)

add_custom_target(snippets DEPENDS ${snippets}/stamp)
scoria_add_shader(docs_stage_test ${snippets}/lava.glsl)
add_dependencies(docs_stage_test snippets)
