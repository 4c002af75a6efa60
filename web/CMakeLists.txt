# What the engine is linked with under Emscripten. cmake/MakePages.cmake adds the folders here.

foreach(library library.js openal.js)
    set_property(TARGET scoria_engine APPEND PROPERTY INTERFACE_LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${library})
    target_link_options(scoria_engine INTERFACE --js-library=${CMAKE_CURRENT_SOURCE_DIR}/${library})
endforeach()

# What the page needs.
target_link_options(scoria_engine INTERFACE
    -sENVIRONMENT=web -sMODULARIZE -sEXPORT_ES6 -sINVOKE_RUN=0 -sWASM_BIGINT
    -sEXPORTED_FUNCTIONS=_main,_malloc
    -sEXPORTED_RUNTIME_METHODS=callMain,UTF8ToString
    -sINCOMING_MODULE_JS_API=wasmBinary,print,printErr,locateFile
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
    -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=32MB -sTOTAL_STACK=8MB)

# What it is spared. Inlining a large function into its only caller would make the code compress worse.
target_link_options(scoria_engine INTERFACE
    "$<$<CONFIG:MinSizeRel>:-Oz;-flto>" -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=100
    -sAUTO_JS_LIBRARIES=0 -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -sGL_SUPPORT_SIMPLE_ENABLE_EXTENSIONS=0
    -sFILESYSTEM=0 -sMALLOC=emmalloc -sJS_MATH -sTEXTDECODER=2
    -sGL_TRACK_ERRORS=0 -sGL_EMULATE_GLES_VERSION_STRING_FORMAT=0 -sGL_WORKAROUND_SAFARI_GETCONTEXT_BUG=0)
