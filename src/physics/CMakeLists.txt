scoria_module(scoria_sim FOLDERS scene bodies joints character vehicles)
