# What the targets NAME-windows and `windows` run: see ../Windows.cmake. NAMES lists games, with commas between them.
cmake_minimum_required(VERSION 3.25)

set(programs ${BUILD}/windows-build)
set(zips ${BUILD}/windows)
string(REPLACE "," ";" names "${NAMES}")

find_program(compiler x86_64-w64-mingw32-g++-posix)
find_program(unpacker dpkg-source)
find_program(ninja ninja)
if(NOT compiler OR NOT unpacker OR NOT ninja OR NOT EXISTS /usr/x86_64-w64-mingw32/lib/libz.a)
    message(FATAL_ERROR "A Windows build needs Debian, and there: "
        "apt-get install dpkg-dev g++-mingw-w64-x86-64-posix libz-mingw-w64-dev ninja-build")
endif()

macro(run)
    execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endmacro()

function(build_programs)
    unset(ENV{CFLAGS}) # they are meant for the compiler for Linux
    unset(ENV{LDFLAGS})
    run(${CMAKE_COMMAND} -S ${SOURCE} -B ${programs} -G ${GENERATOR} --no-warn-unused-cli --log-level=WARNING
        --toolchain ${CMAKE_CURRENT_LIST_DIR}/toolchain.cmake -DCMAKE_FIND_ROOT_PATH=${libraries}
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE=-O2 -DCMAKE_COMPILE_WARNING_AS_ERROR=${WARNING_AS_ERROR}
        -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DCMAKE_C_COMPILER_LAUNCHER=${LAUNCHER} -Dscoria_DIR=${scoria_DIR}
        -DFETCHCONTENT_SOURCE_DIR_SCORIA=${FETCHCONTENT_SOURCE_DIR_SCORIA})
    cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
    run(${CMAKE_COMMAND} --build ${programs} --target ${names} --parallel ${cores})
endfunction()

function(pack_assets name)
    set(packed ${zips}/${name}-packed)
    run(${BUILD}/${name} pack --out ${packed} OUTPUT_QUIET)
    if(EXISTS ${packed}/${name}.assets)
        file(RENAME ${packed}/${name}.assets ${zips}/${name}/${name}.assets)
    endif()
    file(REMOVE_RECURSE ${packed})
endfunction()

# The zip of `scoria` is for designers.
function(add_designers_files folder)
    file(COPY ${programs}/scoria.com ${BUILD}/scoria-blender.zip ${CMAKE_CURRENT_LIST_DIR}/README.txt
        ${SOURCE}/starter/assets/ ${SOURCE}/docs DESTINATION ${folder})
endfunction()

function(finish_zip name)
    set(folder ${zips}/${name})
    run(x86_64-w64-mingw32-strip -o ${folder}/${name}.exe ${programs}/${name}.exe)
    file(GLOB dlls ${libraries}/bin/*.dll)
    file(COPY ${dlls} ${programs}/engine-licenses.txt DESTINATION ${folder})
    file(GLOB files RELATIVE ${folder} ${folder}/*)
    set(ENV{LC_ALL} C.UTF-8) # or the zip would not say that its names are UTF-8
    run(${CMAKE_COMMAND} -E tar cf ${folder}.zip --format=zip ${files} WORKING_DIRECTORY ${folder})
    message("Made ${folder}/ and ${folder}.zip")
endfunction()

foreach(name IN LISTS names) # first, since a missing asset is found in a moment
    file(REMOVE_RECURSE ${zips}/${name} ${zips}/${name}.zip)
    file(MAKE_DIRECTORY ${zips}/${name})
    if(NOT name STREQUAL scoria)
        pack_assets(${name})
    endif()
endforeach()
run(sh ${CMAKE_CURRENT_LIST_DIR}/build-libraries.sh OUTPUT_VARIABLE libraries OUTPUT_STRIP_TRAILING_WHITESPACE)
build_programs()
foreach(name IN LISTS names)
    if(name STREQUAL scoria)
        add_designers_files(${zips}/scoria)
    endif()
    finish_zip(${name})
endforeach()
