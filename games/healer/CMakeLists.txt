scoria_add_game(healer SOURCES main.c game.c rules.c generate.c effects.c hud.c ASSETS assets SHADERS sea.glsl)

# The target healer-scripts has a bot write win.jsonl and lose.jsonl afresh.
if(NOT EMSCRIPTEN)
    add_executable(healer-bot EXCLUDE_FROM_ALL source/bot.c rules.c generate.c game.c)
    target_link_libraries(healer-bot PRIVATE scoria::engine)
    add_custom_target(healer-scripts
        COMMAND healer-bot sim --ticks 30000 >/dev/null 2>../win.jsonl
        COMMAND ${CMAKE_COMMAND} -E env LOSE=1 $<TARGET_FILE:healer-bot> sim --ticks 30000 >/dev/null 2>../lose.jsonl
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/assets)
endif()
