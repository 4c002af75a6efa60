scoria_module(scoria_sim FOLDERS save)
