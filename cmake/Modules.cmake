# scoria_module(TARGET) adds the C files of the current folder to a library.
#
# A file named *_wide.c holds vector kernels (see src/base/wide.h). It is compiled once for the baseline
# and, where SCORIA_AVX2 is on, once more for AVX2.
function(scoria_module target)
    file(GLOB sources CONFIGURE_DEPENDS *.c)
    target_sources(${target} PRIVATE ${sources})

    list(FILTER sources INCLUDE REGEX "_wide\\.c$")
    if(SCORIA_AVX2 AND sources)
        cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME module)
        add_library(scoria_${module}_avx2 OBJECT ${sources})
        target_link_libraries(scoria_${module}_avx2 PRIVATE scoria_private)
        target_compile_options(scoria_${module}_avx2 PRIVATE -mavx2 -mbmi -mpopcnt)
        target_compile_definitions(scoria_${module}_avx2 PRIVATE SC_COMPILING_AVX2)
        target_sources(${target} PRIVATE $<TARGET_OBJECTS:scoria_${module}_avx2>)
    endif()
endfunction()
