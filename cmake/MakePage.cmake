# What the target NAME-web runs: see Web.cmake.
cmake_minimum_required(VERSION 3.25)

function(run)
    execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

set(page ${CMAKE_CURRENT_LIST_DIR}/../web)
set(wasm ${BUILD}/web-build)
set(site ${BUILD}/web)
set(folder ${site}/${NAME})

file(REMOVE_RECURSE ${folder} ${folder}.zip)
run(${PROGRAM} pack --web --out ${folder})

find_program(em_config em-config)
if(NOT em_config)
    message(FATAL_ERROR "A web build needs Emscripten. On Debian: apt-get install emscripten")
endif()
set(ENV{NODE_PATH} "$ENV{NODE_PATH}:/usr/share/nodejs") # where Debian keeps what Emscripten links with
unset(ENV{CFLAGS}) # they are meant for the desktop's compiler
unset(ENV{LDFLAGS})
if(NOT EXISTS ${wasm}/configured)
    execute_process(COMMAND ${em_config} EMSCRIPTEN_ROOT OUTPUT_VARIABLE emscripten OUTPUT_STRIP_TRAILING_WHITESPACE)
    run(${CMAKE_COMMAND} -S ${SOURCE} -B ${wasm} -G ${GENERATOR} --no-warn-unused-cli --log-level=WARNING
        --toolchain ${emscripten}/cmake/Modules/Platform/Emscripten.cmake -DCMAKE_BUILD_TYPE=MinSizeRel
        -DCMAKE_C_COMPILER_LAUNCHER=${LAUNCHER} -Dscoria_DIR=${scoria_DIR}
        -DFETCHCONTENT_SOURCE_DIR_SCORIA=${FETCHCONTENT_SOURCE_DIR_SCORIA})
    file(TOUCH ${wasm}/configured)
endif()
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
run(${CMAKE_COMMAND} --build ${wasm} --target ${NAME} --parallel ${cores})

file(COPY ${page}/page/ ${wasm}/font.ttf DESTINATION ${folder})
file(COPY_FILE ${wasm}/${NAME}.js ${folder}/game.js)
file(COPY_FILE ${wasm}/${NAME}.wasm ${folder}/game.wasm)
file(GLOB files RELATIVE ${folder} ${folder}/*)
run(${CMAKE_COMMAND} -E tar cf ${folder}.zip --format=zip ${files} WORKING_DIRECTORY ${folder})

# The page above the games offers each that has been built.
file(GLOB games RELATIVE ${site} ${site}/*/game.json)
list(JOIN games "\n" games)
file(WRITE ${site}/games.txt "${games}")
file(COPY ${page}/gallery/ ${page}/page/page.css DESTINATION ${site})
message("Made ${folder}/ and ${folder}.zip")
