# Gives the program a file, as NAME_bytes and NAME_size.
function(scoria_program_embeds name file)
    cmake_path(ABSOLUTE_PATH file)
    set(script ${PROJECT_SOURCE_DIR}/cmake/EmbedFile.cmake)
    add_custom_command(OUTPUT ${name}.c
        COMMAND ${CMAKE_COMMAND} -DINPUT=${file} -DOUTPUT=${name}.c -DNAME=${name} -P ${script}
        DEPENDS ${file} ${script}
        VERBATIM)
    target_sources(scoria PRIVATE ${name}.c)
endfunction()

add_executable(scoria main.c)
target_link_libraries(scoria PRIVATE scoria_engine scoria_private)
scoria_program_embeds(sc_courtyard courtyard.glb)

if(NOT EMSCRIPTEN)
    target_sources(scoria PRIVATE new.c)
    set(starter ${PROJECT_SOURCE_DIR}/starter)
    scoria_program_embeds(sc_starter_code ${starter}/game.c)
    scoria_program_embeds(sc_starter_cmake ${starter}/CMakeLists.txt)
    scoria_program_embeds(sc_starter_readme ${starter}/README.md)
    scoria_program_embeds(sc_starter_ignore ${starter}/gitignore)
    scoria_program_embeds(sc_starter_blend ${starter}/assets/level.blend)
    scoria_program_embeds(sc_starter_level ${starter}/assets/level.glb)
endif()

if(NOT PROJECT_IS_TOP_LEVEL)
    set_target_properties(scoria PROPERTIES EXCLUDE_FROM_ALL ON)
elseif(NOT EMSCRIPTEN)
    scoria_add_page(scoria)
endif()
