# scoria_module(TARGET [FOLDERS folder...] [DESKTOP file...]) adds to a library the C files of the current folder,
# and of those FOLDERS inside it.
#
# A file whose name ends in web.c is only for the web, and those listed after DESKTOP are left out there.
# One that ends in _windows.c is only for Windows, and one that ends in _posix.c or _linux.c for the other desktops.
#
# A file named *_wide.c holds vector kernels (see src/base/wide.h). It is compiled once for the baseline
# and, where SCORIA_AVX2 is on, once more for AVX2.
function(scoria_module target)
    cmake_parse_arguments(PARSE_ARGV 1 only "" "" "FOLDERS;DESKTOP")
    list(TRANSFORM only_FOLDERS APPEND /*.c)
    file(GLOB sources CONFIGURE_DEPENDS *.c ${only_FOLDERS})
    if(EMSCRIPTEN)
        list(TRANSFORM only_DESKTOP PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
        list(REMOVE_ITEM sources ${only_DESKTOP})
    else()
        list(FILTER sources EXCLUDE REGEX "[/_]web\\.c$")
    endif()
    if(WIN32 OR EMSCRIPTEN)
        list(FILTER sources EXCLUDE REGEX "_(posix|linux)\\.c$")
    endif()
    if(NOT WIN32)
        list(FILTER sources EXCLUDE REGEX "_windows\\.c$")
    endif()
    target_sources(${target} PRIVATE ${sources})

    list(FILTER sources INCLUDE REGEX "_wide\\.c$")
    if(SCORIA_AVX2 AND sources)
        cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME module)
        add_library(scoria_${module}_avx2 OBJECT ${sources})
        target_link_libraries(scoria_${module}_avx2 PRIVATE scoria_private)
        target_compile_options(scoria_${module}_avx2 PRIVATE -mavx2 -mbmi -mpopcnt)
        if(MINGW) # its gcc spills AVX registers to a stack that it aligns only for SSE
            target_compile_options(scoria_${module}_avx2 PRIVATE -Wa,-muse-unaligned-vector-move)
        endif()
        target_compile_definitions(scoria_${module}_avx2 PRIVATE SC_COMPILING_AVX2)
        target_sources(${target} PRIVATE $<TARGET_OBJECTS:scoria_${module}_avx2>)
    endif()
endfunction()
