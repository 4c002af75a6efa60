# What the targets NAME-web and `web` run: see Web.cmake. NAMES lists games, with commas between them.
cmake_minimum_required(VERSION 3.25)

set(sources ${CMAKE_CURRENT_LIST_DIR}/../web)
set(wasm ${BUILD}/web-build)
set(site ${BUILD}/web)
string(REPLACE "," ";" names "${NAMES}")

find_program(em_config em-config)
find_program(esbuild esbuild)
if(NOT em_config OR NOT esbuild)
    message(FATAL_ERROR "A web build needs Emscripten and esbuild. On Debian: apt-get install emscripten esbuild")
endif()

function(run)
    execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(build_programs)
    set(ENV{NODE_PATH} "$ENV{NODE_PATH}:/usr/share/nodejs") # where Debian keeps what Emscripten links with
    unset(ENV{CFLAGS}) # they are meant for the desktop's compiler
    unset(ENV{LDFLAGS})
    if(NOT EXISTS ${wasm}/configured)
        execute_process(COMMAND ${em_config} EMSCRIPTEN_ROOT OUTPUT_VARIABLE root OUTPUT_STRIP_TRAILING_WHITESPACE)
        run(${CMAKE_COMMAND} -S ${SOURCE} -B ${wasm} -G ${GENERATOR} --no-warn-unused-cli --log-level=WARNING
            --toolchain ${root}/cmake/Modules/Platform/Emscripten.cmake -DCMAKE_BUILD_TYPE=MinSizeRel
            -DCMAKE_C_COMPILER_LAUNCHER=${LAUNCHER} -Dscoria_DIR=${scoria_DIR}
            -DFETCHCONTENT_SOURCE_DIR_SCORIA=${FETCHCONTENT_SOURCE_DIR_SCORIA})
        file(TOUCH ${wasm}/configured)
    endif()
    cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
    run(${CMAKE_COMMAND} --build ${wasm} --target ${names} --parallel ${cores})
endfunction()

# The page's modules and Emscripten's script become one.
function(finish_page name)
    set(folder ${site}/${name})
    run(${esbuild} ${sources}/page/page.js --alias:program=${wasm}/${name}.js --outfile=${folder}/game.js
        --bundle --minify --format=esm --log-level=error)
    file(SHA1 ${folder}/game.js script_hash) # in its address, so that a browser's cache has no older one
    configure_file(${sources}/page/index.html ${folder} @ONLY)
    file(COPY ${sources}/page/page.css ${wasm}/font.ttf DESTINATION ${folder})
    file(COPY_FILE ${wasm}/${name}.wasm ${folder}/game.wasm)
    file(GLOB files RELATIVE ${folder} ${folder}/*)
    run(${CMAKE_COMMAND} -E tar cf ${folder}.zip --format=zip ${files} WORKING_DIRECTORY ${folder})
    message("Made ${folder}/ and ${folder}.zip")
endfunction()

# The page above the games offers each, with the picture NAME.jpg if that lies beside it.
function(make_gallery)
    foreach(name IN LISTS names)
        file(READ ${site}/${name}/game.json game)
        string(JSON game SET "${game}" name "\"${name}\"")
        if(EXISTS ${site}/${name}.jpg)
            string(JSON game SET "${game}" picture "\"${name}.jpg\"")
        endif()
        string(APPEND games "${comma}${game}")
        set(comma ",\n")
    endforeach()
    file(WRITE ${site}/games.json "[${games}]\n")
    file(COPY ${sources}/gallery/ ${sources}/page/page.css DESTINATION ${site})
endfunction()

foreach(name IN LISTS names) # first, since a missing asset is found in a moment
    file(REMOVE_RECURSE ${site}/${name} ${site}/${name}.zip)
    run(${BUILD}/${name} pack --web --out ${site}/${name})
endforeach()
build_programs()
foreach(name IN LISTS names)
    finish_page(${name})
endforeach()
if(GALLERY)
    make_gallery()
endif()
