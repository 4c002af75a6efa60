scoria_module(scoria_sim)
add_subdirectory(character)
