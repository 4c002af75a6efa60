# From a desktop build to a web page. The desktop program packs the assets, and the same project is
# configured a second time, for Emscripten, in web-build/. See docs/web.md.

function(scoria_add_pages_target target)
    # The second configuration is to find the engine where this one did.
    set(engine -Dscoria_DIR=${scoria_DIR} -DFETCHCONTENT_SOURCE_DIR_SCORIA=${scoria_SOURCE_DIR})
    add_custom_target(${target}
        COMMAND ${CMAKE_COMMAND} ${ARGN} -DSOURCE=${CMAKE_SOURCE_DIR} -DBUILD=${CMAKE_BINARY_DIR}
                -DGENERATOR=${CMAKE_GENERATOR} -DLAUNCHER=${CMAKE_C_COMPILER_LAUNCHER} ${engine}
                -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/MakePages.cmake
        USES_TERMINAL VERBATIM) # which also keeps two targets from using web-build/ at once
endfunction()

# scoria_add_page(NAME) offers the target NAME-web, which makes web/NAME/ and web/NAME.zip in the build folder.
function(scoria_add_page name)
    scoria_add_pages_target(${name}-web -DNAMES=${name})
    add_dependencies(${name}-web ${name})
endfunction()

# scoria_add_to_site(NAME) has the target `web` make that page too, and list it, and `serve` offer it.
function(scoria_add_to_site name)
    if(NOT TARGET web)
        scoria_add_pages_target(web -DGALLERY=ON "-DNAMES=$<JOIN:$<TARGET_PROPERTY:web,GAMES>,$<COMMA>>")
        add_custom_target(serve
            COMMAND python3 -m http.server 8000 --bind 127.0.0.1 --directory ${CMAKE_BINARY_DIR}/web
            USES_TERMINAL VERBATIM)
        add_dependencies(serve web)
    endif()
    set_property(TARGET web APPEND PROPERTY GAMES ${name})
    add_dependencies(web ${name})
endfunction()
