# What the engine is linked with under Emscripten. The folders here are pages, which are copied as they are.

# Only stb's own folder may be searched: the rest of /usr/include is for the host.
find_path(SCORIA_STB stb_image.h PATHS /usr/include /usr/local/include PATH_SUFFIXES stb
    NO_CMAKE_FIND_ROOT_PATH REQUIRED)
add_library(scoria_stb OBJECT stb.c)
target_compile_options(scoria_stb PRIVATE -w)
target_include_directories(scoria_stb SYSTEM PRIVATE ${SCORIA_STB})
target_include_directories(scoria_engine SYSTEM PRIVATE ${SCORIA_STB})
target_sources(scoria_engine PRIVATE $<TARGET_OBJECTS:scoria_stb>)

set_property(TARGET scoria_engine APPEND PROPERTY INTERFACE_LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/library.js)
target_link_options(scoria_engine INTERFACE
    --js-library=${CMAKE_CURRENT_SOURCE_DIR}/library.js -lopenal
    $<$<CONFIG:MinSizeRel>:-Oz> $<$<CONFIG:MinSizeRel>:-flto>
    -sENVIRONMENT=web -sMODULARIZE -sEXPORT_ES6 -sINVOKE_RUN=0
    -sEXPORTED_FUNCTIONS=_main,_malloc
    -sEXPORTED_RUNTIME_METHODS=callMain,FS,UTF8ToString
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
    -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=32MB -sTOTAL_STACK=8MB)
