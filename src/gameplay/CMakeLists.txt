scoria_module(scoria_sim FOLDERS combat wiring items flow spawning)
