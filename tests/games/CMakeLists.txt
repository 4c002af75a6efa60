# Each game is played to both of its endings, then at random, and then from saves after a patch.
set(SCORIA_RANDOM_SECONDS 30 CACHE STRING "Seconds of random input that the tests give each game")

file(GLOB scripts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/games/*/win.jsonl)
foreach(script IN LISTS scripts)
    cmake_path(GET script PARENT_PATH folder)
    cmake_path(GET folder FILENAME game)
    if(SCORIA_ENGINE AND PROJECT_IS_TOP_LEVEL)
        add_dependencies(tests ${game})
        set(play python3 ${CMAKE_CURRENT_SOURCE_DIR}/play.py $<TARGET_FILE:${game}> ${folder})
        add_test(NAME games.${game}_win COMMAND ${play} win)
        add_test(NAME games.${game}_lose COMMAND ${play} lose)
        add_test(NAME games.${game}_random COMMAND ${play} random --seconds ${SCORIA_RANDOM_SECONDS})

        add_executable(games_${game}_patches_test EXCLUDE_FROM_ALL patches.c $<TARGET_OBJECTS:${game}>)
        target_include_directories(games_${game}_patches_test PRIVATE ${PROJECT_SOURCE_DIR}/src)
        target_link_libraries(games_${game}_patches_test PRIVATE scoria::engine)
        target_link_options(games_${game}_patches_test PRIVATE LINKER:--wrap=sc_run)
        add_dependencies(games_${game}_patches_test ${game})
        add_dependencies(tests games_${game}_patches_test)
        add_test(NAME games.${game}_patches COMMAND games_${game}_patches_test ${script}
                 WORKING_DIRECTORY ${folder}/assets)
    endif()
endforeach()

# The game with the most kinds of state is also rolled back in every tick of its winning run, as it is online.
if(TEST games.delver_win)
    add_test(NAME games.delver_rollbacks
             COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/play.py $<TARGET_FILE:delver>
                     ${PROJECT_SOURCE_DIR}/games/delver win --sync-test)
endif()
