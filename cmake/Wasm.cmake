# How the engine is compiled under Emscripten. web/CMakeLists.txt says how it is linked.

# Every browser that has WebAssembly SIMD has the other three, and each makes the code shorter.
set(SCORIA_WASM_FEATURES -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext)

# A page is small before it is fast. Assertions name their files from the top of the source.
add_compile_options("$<$<CONFIG:MinSizeRel>:-Oz;-flto>" -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)

# emcc takes about as long to start as clang takes to compile a file, so clang is called with emcc's flags.
function(scoria_ask variable)
    execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE answer OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    set(${variable} "${answer}" PARENT_SCOPE)
endfunction()

cmake_path(REPLACE_FILENAME CMAKE_C_COMPILER em-config OUTPUT_VARIABLE em_config)
scoria_ask(llvm_folder ${em_config} LLVM_ROOT)
scoria_ask(clang_flags ${CMAKE_C_COMPILER} --cflags)
string(REGEX MATCH "^[0-9]+" clang_version ${CMAKE_C_COMPILER_VERSION})
find_program(SCORIA_WASM_CLANG NAMES clang-${clang_version} clang PATHS ${llvm_folder}
    NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
string(REPLACE <CMAKE_C_COMPILER> "\"${SCORIA_WASM_CLANG}\" ${clang_flags}"
    CMAKE_C_COMPILE_OBJECT ${CMAKE_C_COMPILE_OBJECT})
