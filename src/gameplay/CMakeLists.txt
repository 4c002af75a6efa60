scoria_module(scoria_sim FOLDERS cameras combat wiring items flow spawning)
