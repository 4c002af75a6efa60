# scoria_add_game(NAME SOURCES file... [ASSETS folder] [SHADERS file.glsl...] [ICON file.ico]) declares a game.
#
# The target NAME is its program, at the top of the build folder. Beside it, NAME.assets is a link to the
# folder that the game's `.level` and `.assets` are named from, so it runs from anywhere and sees each edit.
# The target NAME-web makes its web page, and `web` those of all games. NAME-windows and `windows` make zips
# for Windows in the same way, where the program has the ICON.
include(${CMAKE_CURRENT_LIST_DIR}/Web.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Windows.cmake)

function(scoria_add_game name)
    cmake_parse_arguments(PARSE_ARGV 1 game "" "ASSETS;ICON" "SOURCES;SHADERS")
    if(game_UNPARSED_ARGUMENTS OR NOT game_SOURCES)
        message(FATAL_ERROR
            "Expected scoria_add_game(NAME SOURCES file... [ASSETS folder] [SHADERS file...] [ICON file])")
    endif()

    add_executable(${name} ${game_SOURCES})
    target_link_libraries(${name} PRIVATE scoria::engine)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
    foreach(shader IN LISTS game_SHADERS)
        scoria_add_shader(${name} ${shader})
    endforeach()
    if(EMSCRIPTEN)
        return()
    elseif(WIN32)
        scoria_make_windowed(${name} ${game_ICON})
        return()
    endif()

    scoria_add_page(${name})
    get_directory_property(is_left_out EXCLUDE_FROM_ALL)
    if(is_left_out)
        scoria_add_zip(${name})
    else()
        scoria_add_to_site(${name})
        scoria_add_zip(${name} LISTED)
    endif()
    if(game_ASSETS)
        cmake_path(ABSOLUTE_PATH game_ASSETS NORMALIZE)
        file(CREATE_LINK ${game_ASSETS} ${CMAKE_BINARY_DIR}/${name}.assets SYMBOLIC)
    endif()
endfunction()
