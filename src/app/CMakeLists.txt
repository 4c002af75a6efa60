scoria_module(scoria_engine FOLDERS cli debug input play session user DESKTOP
    cli/check.c cli/dependencies.c cli/info.c cli/options.c cli/pack.c cli/path.c cli/run.c cli/schema.c cli/sim.c
    cli/trace.c cli/values_read.c input/script.c play/desktop.c play/live_reload.c play/replay_viewer.c
    session/net_thread.c user/user_folder.c)

# The notices that `pack` puts beside a game.
if(NOT EMSCRIPTEN)
    file(GLOB notices CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/licenses/*.txt)
    if(WIN32) # where a game brings its libraries along
        file(GLOB library_notices CONFIGURE_DEPENDS ${CMAKE_FIND_ROOT_PATH}/licenses/*.txt)
        list(APPEND notices ${library_notices})
    endif()
    set(all_notices ${CMAKE_BINARY_DIR}/engine-licenses.txt)
    add_custom_command(OUTPUT notices.c
        COMMAND ${CMAKE_COMMAND} -E cat ${notices} > ${all_notices}
        COMMAND ${CMAKE_COMMAND} -DINPUT=${all_notices} -DOUTPUT=notices.c -DNAME=sc_notices
                -P ${PROJECT_SOURCE_DIR}/cmake/EmbedFile.cmake
        DEPENDS ${notices}
        VERBATIM)
    add_library(scoria_notices OBJECT notices.c)
    target_sources(scoria_engine PRIVATE $<TARGET_OBJECTS:scoria_notices>)
endif()

add_subdirectory(program)
