add_executable(scoria main.c)
target_link_libraries(scoria PRIVATE scoria_engine)
