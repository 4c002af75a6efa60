# From a Linux build to a zip for Windows. The Linux program packs the assets, and the same project is
# configured a second time, for MinGW, in windows-build/. See docs/windows.md.

function(scoria_add_zips_target target names)
    # The second configuration is to find the engine where this one did.
    set(engine -Dscoria_DIR=${scoria_DIR} -DFETCHCONTENT_SOURCE_DIR_SCORIA=${scoria_SOURCE_DIR})
    add_custom_target(${target}
        COMMAND ${CMAKE_COMMAND} -DNAMES=${names} -DSOURCE=${CMAKE_SOURCE_DIR} -DBUILD=${CMAKE_BINARY_DIR}
                -DGENERATOR=${CMAKE_GENERATOR} -DLAUNCHER=${CMAKE_C_COMPILER_LAUNCHER} ${engine}
                -DWARNING_AS_ERROR=${CMAKE_COMPILE_WARNING_AS_ERROR}
                -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/windows/MakeZips.cmake
        USES_TERMINAL VERBATIM) # which also keeps two targets from using windows-build/ at once
endfunction()

# scoria_add_zip(NAME [LISTED]) offers the target NAME-windows, which makes windows/NAME/ and windows/NAME.zip
# in the build folder. With LISTED, the target `windows` makes them too.
function(scoria_add_zip name)
    scoria_add_zips_target(${name}-windows ${name})
    add_dependencies(${name}-windows ${name})
    if(NOT "LISTED" IN_LIST ARGN)
        return()
    endif()
    if(NOT TARGET windows)
        scoria_add_zips_target(windows "$<JOIN:$<TARGET_PROPERTY:windows,GAMES>,$<COMMA>>")
    endif()
    set_property(TARGET windows APPEND PROPERTY GAMES ${name})
    add_dependencies(windows ${name})
endfunction()

# scoria_make_windowed(TARGET [ICON]) is for the second configuration. It gives a program its icon and its manifest,
# which asks for UTF-8 and real pixels, and keeps a console from opening with it.
function(scoria_make_windowed target)
    set(icon ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/windows/icon.ico)
    if(ARGN)
        cmake_path(ABSOLUTE_PATH ARGN OUTPUT_VARIABLE icon)
    endif()
    # Copies, since windres takes only plain names.
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}_resources)
    configure_file(${icon} ${folder}/icon.ico COPYONLY)
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/windows/program.manifest ${folder}/program.manifest COPYONLY)
    file(CONFIGURE OUTPUT ${folder}/program.rc CONTENT "1 ICON \"icon.ico\"\n1 24 \"program.manifest\"\n")
    add_custom_command(OUTPUT ${folder}/program.obj
        COMMAND ${CMAKE_RC_COMPILER} program.rc program.obj
        WORKING_DIRECTORY ${folder}
        DEPENDS ${folder}/program.rc ${folder}/icon.ico ${folder}/program.manifest
        VERBATIM)
    target_sources(${target} PRIVATE ${folder}/program.obj)
    set_target_properties(${target} PROPERTIES WIN32_EXECUTABLE ON)
endfunction()
