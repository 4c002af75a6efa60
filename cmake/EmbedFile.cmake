# Turns a file into C that defines `NAME_bytes` and `NAME_size`.
#
#     cmake -DINPUT=level.glb -DOUTPUT=level.c -DNAME=level -P EmbedFile.cmake
cmake_minimum_required(VERSION 3.25)

file(READ ${INPUT} bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
file(WRITE ${OUTPUT} "#include <stdint.h>
const uint8_t ${NAME}_bytes[] = {${bytes}};
const uint32_t ${NAME}_size = sizeof ${NAME}_bytes;
")
