# Fails if a file includes a module that comes after its own.
#
#     cmake -DROOT=<checkout> -DLAYERS=base,collide,... -P CheckLayers.cmake
cmake_minimum_required(VERSION 3.25)

string(REPLACE "," ";" later "${LAYERS}")
list(APPEND later scoria) # scoria.h includes everything
set(LAYERS_SO_FAR "internal|") # what public headers need, though it is no part of the API
list(POP_FRONT later module)
while(later)
    list(JOIN later "|" forbidden)
    file(GLOB_RECURSE files "${ROOT}/src/${module}/*.[ch]" "${ROOT}/include/scoria/${module}/*.h")
    file(GLOB header "${ROOT}/include/scoria/${module}.h")
    foreach(file IN LISTS files header)
        file(STRINGS "${file}" lines REGEX "^#include [\"<](\\.\\./|(scoria/)?(${forbidden})(/|\\.h))")
        list(FILTER lines EXCLUDE REGEX "^#include <scoria/(${LAYERS_SO_FAR}${module})[/.]")
        foreach(line IN LISTS lines)
            message(SEND_ERROR "${file}: ${line}: `${module}` may include only the modules listed before it")
        endforeach()
    endforeach()
    string(APPEND LAYERS_SO_FAR "${module}|")
    list(POP_FRONT later module)
endwhile()

# The gameplay stands on the public API, as a game's does. From inside it takes only `base`'s containers and text,
# and the clip playback of `animation`, which its animator drives.
file(GLOB_RECURSE files "${ROOT}/src/gameplay/*.[ch]")
foreach(file IN LISTS files)
    file(STRINGS "${file}" lines REGEX "^#include \"")
    list(FILTER lines EXCLUDE REGEX "\"(base|animation|gameplay)/")
    foreach(line IN LISTS lines)
        message(SEND_ERROR "${file}: ${line}: `gameplay` may use only the public API of other modules")
    endforeach()
endforeach()
