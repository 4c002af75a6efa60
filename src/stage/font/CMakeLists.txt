# The built-in font: the Latin, Greek and Cyrillic letters of DejaVu Sans, and common signs. The whole font
# would outweigh the engine. Its copyright and licence go along, in the subset's table of names.
set(letters 20-7E,A0-17F,218-21B,384-3CE,400-45F,490-491)
set(signs 2013-2014,2018-201E,2022,2026,20AC,2190-2193,2212,221E,25A0,25B2,25B6,25BC,25C0,25CF,2605,2665,2713,FFFD)
add_custom_command(OUTPUT default_font.ttf
    COMMAND ${SCORIA_HB_SUBSET} --unicodes=${letters},${signs} --name-IDs=0,1,13 --no-hinting --notdef-outline
            --layout-features=kern --output-file=default_font.ttf ${SCORIA_FONT}
    DEPENDS ${SCORIA_FONT}
    VERBATIM)

scoria_module(scoria_engine DESKTOP embedded.c)
if(EMSCRIPTEN)
    add_custom_target(scoria_font_file
        COMMAND ${CMAKE_COMMAND} -E copy_if_different default_font.ttf ${CMAKE_BINARY_DIR}/font.ttf
        DEPENDS default_font.ttf
        VERBATIM)
    add_dependencies(scoria_engine scoria_font_file)
    return()
endif()

add_custom_command(OUTPUT default_font.c
    COMMAND ${CMAKE_COMMAND} -DINPUT=default_font.ttf -DOUTPUT=default_font.c -DNAME=sc_default_font
            -P ${PROJECT_SOURCE_DIR}/cmake/EmbedFile.cmake
    DEPENDS default_font.ttf ${PROJECT_SOURCE_DIR}/cmake/EmbedFile.cmake
    VERBATIM)
add_library(scoria_font OBJECT default_font.c)
target_sources(scoria_engine PRIVATE $<TARGET_OBJECTS:scoria_font>)
