# Each folder holds a program that was written for one release, and the names which that release published.
# Once released, a folder never changes: what a later release adds gets a folder of its own.
if(NOT SCORIA_ENGINE)
    return()
endif()

file(GLOB releases CONFIGURE_DEPENDS release_*)
foreach(folder IN LISTS releases)
    cmake_path(GET folder FILENAME release)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
    file(GLOB shaders CONFIGURE_DEPENDS ${folder}/*.glsl)
    add_executable(api_${release}_test EXCLUDE_FROM_ALL ${sources})
    target_link_libraries(api_${release}_test PRIVATE scoria::engine)
    target_compile_options(api_${release}_test PRIVATE -Wno-missing-field-initializers) # structs may grow
    set_target_properties(api_${release}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    foreach(shader IN LISTS shaders)
        scoria_add_shader(api_${release}_test ${shader})
    endforeach()
    add_dependencies(tests api_${release}_test)
    add_test(NAME api.${release} COMMAND api_${release}_test)
endforeach()

set(tools ${PROJECT_SOURCE_DIR}/tools)
add_test(NAME api.headers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/headers_alone.py ${CMAKE_C_COMPILER})
add_test(NAME api.kept COMMAND ${tools}/api_names.py kept $<TARGET_FILE:scoria>)
add_test(NAME api.used COMMAND ${tools}/api_names.py used)
add_test(NAME api.reference COMMAND ${tools}/api_reference.py --check)
