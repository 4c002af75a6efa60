scoria_module(scoria_sim)
add_subdirectory(character)
add_subdirectory(bodies)
