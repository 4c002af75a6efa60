scoria_module(scoria_sim)
