# From a desktop build to a web page. The desktop program packs the assets, and the same project is
# configured a second time, for Emscripten, in web-build/. See docs/web.md.

# scoria_add_page(NAME) offers the target NAME-web, which makes web/NAME/ and web/NAME.zip in the build folder.
function(scoria_add_page name)
    set(scripts ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
    if(NOT TARGET web)
        add_custom_target(web)
        add_custom_target(serve
            COMMAND python3 -m http.server 8000 --bind 127.0.0.1 --directory ${CMAKE_BINARY_DIR}/web
            USES_TERMINAL VERBATIM)
    endif()

    # The second configuration is to find the engine where this one did.
    set(engine -Dscoria_DIR=${scoria_DIR} -DFETCHCONTENT_SOURCE_DIR_SCORIA=${scoria_SOURCE_DIR})
    add_custom_target(${name}-web
        COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DPROGRAM=$<TARGET_FILE:${name}> -DSOURCE=${CMAKE_SOURCE_DIR}
                -DBUILD=${CMAKE_BINARY_DIR} -DGENERATOR=${CMAKE_GENERATOR}
                -DLAUNCHER=${CMAKE_C_COMPILER_LAUNCHER} ${engine} -P ${scripts}/MakePage.cmake
        DEPENDS ${name}
        USES_TERMINAL VERBATIM) # which also keeps two games from using web-build/ at once
endfunction()
