scoria_module(scoria_sim FOLDERS mesh path crowd)
