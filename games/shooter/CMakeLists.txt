scoria_add_game(shooter SOURCES main.c rules.c action.c screen.c ASSETS assets)

# The target shooter-scripts has a bot write win.jsonl and lose.jsonl afresh.
if(NOT EMSCRIPTEN)
    add_executable(shooter_bot EXCLUDE_FROM_ALL source/bot.c rules.c)
    target_link_libraries(shooter_bot PRIVATE scoria::engine)
    add_custom_target(shooter-scripts
        COMMAND shooter_bot win.jsonl > /dev/null
        COMMAND shooter_bot lose.jsonl > /dev/null
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endif()
