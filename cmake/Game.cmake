# scoria_add_game(NAME SOURCES file... [ASSETS folder] [SHADERS file.glsl...]) declares a game.
#
# The target NAME is its program, at the top of the build folder. Beside it, NAME.assets is a link to the
# folder that the game's `.level` and `.assets` are named from, so it runs from anywhere and sees each edit.
# The target NAME-web makes its web page, and `web` those of all games.
include(${CMAKE_CURRENT_LIST_DIR}/Web.cmake)

function(scoria_add_game name)
    cmake_parse_arguments(PARSE_ARGV 1 game "" ASSETS "SOURCES;SHADERS")
    if(game_UNPARSED_ARGUMENTS OR NOT game_SOURCES)
        message(FATAL_ERROR "Expected scoria_add_game(NAME SOURCES file... [ASSETS folder] [SHADERS file...])")
    endif()

    add_executable(${name} ${game_SOURCES})
    target_link_libraries(${name} PRIVATE scoria::engine)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
    foreach(shader IN LISTS game_SHADERS)
        scoria_add_shader(${name} ${shader})
    endforeach()
    if(EMSCRIPTEN)
        return()
    endif()

    scoria_add_page(${name})
    get_directory_property(is_left_out EXCLUDE_FROM_ALL)
    if(NOT is_left_out)
        scoria_add_to_site(${name})
    endif()
    if(game_ASSETS)
        cmake_path(ABSOLUTE_PATH game_ASSETS NORMALIZE)
        file(CREATE_LINK ${game_ASSETS} ${CMAKE_BINARY_DIR}/${name}.assets SYMBOLIC)
    endif()
endfunction()
