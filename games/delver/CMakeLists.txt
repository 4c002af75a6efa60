scoria_add_game(delver SOURCES delver.c hero.c bag.c effects.c screens.c ASSETS assets)

# The target delver-scripts has a bot write win.jsonl and lose.jsonl afresh.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_executable(delver-bot EXCLUDE_FROM_ALL source/bot.c $<TARGET_OBJECTS:delver>)
    target_link_libraries(delver-bot PRIVATE scoria::engine)
    target_link_options(delver-bot PRIVATE LINKER:--wrap=sc_run)
    add_dependencies(delver-bot delver)
    add_custom_target(delver-scripts
        COMMAND delver-bot ../win.jsonl
        COMMAND delver-bot ../lose.jsonl
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/assets)
endif()
