if(NOT SCORIA_ENGINE)
    return()
endif()
scoria_tests(scoria_engine)

# The bots play the games' own levels for so many ticks. The puzzler's take about 30 s of processor time each.
option(SCORIA_CHECK_ALL_LEVELS "Have the tests check every level of the games, which takes minutes" OFF)

function(check_level game level budget)
    add_dependencies(tests ${game})
    add_test(NAME check.${game}_${level}
        COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/game_levels.py $<TARGET_FILE:${game}>
                ${PROJECT_SOURCE_DIR}/games/${game}/assets/${level}.glb ${budget} ${ARGN})
endfunction()

if(PROJECT_IS_TOP_LEVEL)
    check_level(healer garden_arena 30000)
    if(SCORIA_CHECK_ALL_LEVELS)
        check_level(puzzler threshold 600000 --solved)
        check_level(puzzler crossing 500000 --solved)
        check_level(puzzler heart 300000 --solved)
        check_level(shooter foundry 100000 --solved)
        check_level(shooter vats 150000)
        check_level(crawler crypt 30000 --solved)
        check_level(crawler ossuary 30000)
        check_level(crawler throne 30000)
        check_level(healer garden 30000)
        check_level(healer forge 30000)
        check_level(healer forge_arena 30000)
    endif()
endif()
