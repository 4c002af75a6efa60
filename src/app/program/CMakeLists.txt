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
elseif(WIN32)
    scoria_make_windowed(scoria)
    add_executable(scoria_launcher launcher_windows.c)
    target_link_libraries(scoria_launcher PRIVATE scoria_private)
    target_link_options(scoria_launcher PRIVATE -s)
    set_target_properties(scoria_launcher PROPERTIES OUTPUT_NAME scoria SUFFIX .com)
    add_dependencies(scoria scoria_launcher)
elseif(NOT EMSCRIPTEN)
    scoria_add_page(scoria)
    scoria_add_zip(scoria LISTED)
endif()
