# Turns a SPIR-V file into a C file that holds it, its translation and the names of its bindings.
# The translation is to ESSL 300, or with -DHLSL=ON to HLSL.
#
#     cmake -DSPIRV=in.spv -DOUTPUT=out.c -DNAME=name -DHEADER=gfx/shader.h -DSPIRV_CROSS=... -P EmbedShader.cmake
cmake_minimum_required(VERSION 3.25)

if(HLSL)
    set(language hlsl)
    set(flags --hlsl --shader-model 50 --flip-vert-y) # Direct3D puts row 0 at y = +1
else()
    set(language essl)
    set(flags --es --version 300 --fixup-clipspace)
endif()
execute_process(COMMAND ${SPIRV_CROSS} ${flags} ${SPIRV} OUTPUT_VARIABLE translation COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${SPIRV_CROSS} --reflect --output ${SPIRV}.json ${SPIRV} COMMAND_ERROR_IS_FATAL ANY)

# A shader that is minified fits in gzip's window, so a page pays little for each of its variants.
if(NOT HLSL)
    string(REPLACE "precision mediump float" "precision highp  float" translation "${translation}")
    string(REGEX REPLACE "highp (float|vec|mat)" "\\1" translation "${translation}")
    string(REGEX REPLACE "\n[\n ]+" "\n" translation "${translation}")
    string(REGEX REPLACE " ([=*/<>?:&|!]+) " "\\1" translation "${translation}")
    string(REGEX REPLACE "([{};,])[\n ]([^#])" "\\1\\2" translation "${translation}")
endif()

file(READ ${SPIRV} words HEX)
string(REGEX REPLACE "(..)(..)(..)(..)" "0x\\4\\3\\2\\1," words "${words}")
string(HEX "${translation}" letters)
string(REGEX REPLACE "(..)" "0x\\1," letters "${letters}")

file(READ ${SPIRV}.json reflection)
set(bindings "")
foreach(kind ubos textures)
    string(JSON count ERROR_VARIABLE absent LENGTH "${reflection}" ${kind})
    if(absent)
        continue()
    endif()
    math(EXPR last "${count} - 1")
    foreach(i RANGE ${last})
        string(JSON name GET "${reflection}" ${kind} ${i} name)
        string(JSON binding GET "${reflection}" ${kind} ${i} binding)
        string(APPEND bindings "    .bindings[${binding}] = \"${name}\",\n")
    endforeach()
endforeach()

file(WRITE ${OUTPUT} "#include \"${HEADER}\"
#ifdef __EMSCRIPTEN__ // a browser has no Vulkan
static const uint32_t spirv[] = {0};
#else
static const uint32_t spirv[] = {${words}};
#endif
static const char ${language}[] = {${letters}0};
const sc_shader ${NAME}_shader = {
    .name = \"${NAME}\", .spirv = spirv, .spirv_size = sizeof spirv, .${language} = ${language},
${bindings}};
")
