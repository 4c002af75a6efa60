# Turns a SPIR-V file into a C file that holds it, its ESSL 300 translation and the names of its bindings.
#
#     cmake -DSPIRV=in.spv -DOUTPUT=out.c -DNAME=name -DHEADER=gfx/shader.h -DSPIRV_CROSS=... -P EmbedShader.cmake
cmake_minimum_required(VERSION 3.25)

execute_process(COMMAND ${SPIRV_CROSS} --es --version 300 --fixup-clipspace ${SPIRV}
    OUTPUT_VARIABLE essl COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${SPIRV_CROSS} --reflect --output ${SPIRV}.json ${SPIRV} COMMAND_ERROR_IS_FATAL ANY)

file(READ ${SPIRV} words HEX)
string(REGEX REPLACE "(..)(..)(..)(..)" "0x\\4\\3\\2\\1," words "${words}")
string(HEX "${essl}" letters)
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
static const char essl[] = {${letters}0};
const sc_shader ${NAME}_shader = {
    .name = \"${NAME}\", .spirv = spirv, .spirv_size = sizeof spirv, .essl = essl,
${bindings}};
")
