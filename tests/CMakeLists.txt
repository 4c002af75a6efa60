# Each tests/MODULE/NAME_test.c is a cmocka program. CTest calls it MODULE.NAME, and its target is
# MODULE_NAME_test. The other C files of a folder are shared by the tests in it.
add_custom_target(tests)

# scoria_tests(LIBRARY...) makes a test of each *_test.c in the current folder.
function(scoria_tests)
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME module)
    set(libraries ${ARGN} scoria_test_support)

    file(GLOB helpers CONFIGURE_DEPENDS *.c)
    list(FILTER helpers EXCLUDE REGEX "_test\\.c$")
    if(helpers)
        add_library(${module}_test_helpers STATIC EXCLUDE_FROM_ALL ${helpers})
        target_link_libraries(${module}_test_helpers PUBLIC ${libraries})
        list(PREPEND libraries ${module}_test_helpers)
    endif()

    file(GLOB sources CONFIGURE_DEPENDS *_test.c)
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM stem)
        string(REGEX REPLACE "_test$" "" name ${stem})
        add_executable(${module}_${stem} EXCLUDE_FROM_ALL ${source})
        target_link_libraries(${module}_${stem} PRIVATE ${libraries})
        set_target_properties(${module}_${stem} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
        add_dependencies(tests ${module}_${stem})
        add_test(NAME ${module}.${name} COMMAND ${module}_${stem})
    endforeach()
endfunction()

# For a test that includes support/allocations.h.
function(scoria_count_allocations target)
    target_link_options(${target} PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc)
endfunction()

add_subdirectory(support)
file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
list(FILTER suites EXCLUDE REGEX "/(support|golden)/CMakeLists.txt$")
foreach(suite IN LISTS suites)
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
