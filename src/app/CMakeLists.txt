scoria_module(scoria_engine DESKTOP
    gather.c info.c pack.c path.c play_live.c schema.c script.c sim.c trace.c user_read.c values_read.c)

scoria_desktop_libraries(jansson jansson)

add_subdirectory(program)
