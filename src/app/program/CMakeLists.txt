set(level ${CMAKE_CURRENT_SOURCE_DIR}/courtyard.glb)
set(embed ${PROJECT_SOURCE_DIR}/cmake/EmbedFile.cmake)
add_custom_command(OUTPUT courtyard.c
    COMMAND ${CMAKE_COMMAND} -DINPUT=${level} -DOUTPUT=courtyard.c -DNAME=sc_courtyard -P ${embed}
    DEPENDS ${level} ${embed}
    VERBATIM)

add_executable(scoria main.c courtyard.c)
target_link_libraries(scoria PRIVATE scoria_engine)
if(PROJECT_IS_TOP_LEVEL AND NOT EMSCRIPTEN)
    scoria_add_page(scoria)
    add_dependencies(web scoria-web)
endif()
