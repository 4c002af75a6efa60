if(NOT SCORIA_ENGINE)
    return()
endif()
scoria_tests(scoria_engine)

# The bots play every level of the games, each in about ten seconds.
function(check_level game level)
    add_dependencies(tests ${game})
    add_test(NAME check.games_${game}_${level}
        COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/game_levels.py $<TARGET_FILE:${game}>
                ${PROJECT_SOURCE_DIR}/games/${game}/assets/${level}.glb ${ARGN})
endfunction()

if(PROJECT_IS_TOP_LEVEL)
    check_level(puzzler threshold --solved)
    check_level(puzzler crossing --solved)
    check_level(puzzler heart --solved)
    check_level(crawler crypt --solved)
    check_level(crawler throne --solved)
    check_level(shooter foundry --solved)

    # Whether these are finished depends on luck in a fight. Their budgets leave room to cover them.
    check_level(shooter vats --budget 250000)
    check_level(crawler ossuary --budget 150000)
    foreach(level garden garden_arena forge forge_arena)
        check_level(healer ${level} --budget 200000)
    endforeach()

    # The whole game is one level, which takes minutes to cover. This budget goes over its first rooms.
    check_level(delver keep --budget 30000)
endif()
