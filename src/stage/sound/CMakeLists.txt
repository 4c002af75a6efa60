scoria_module(scoria_engine DESKTOP flac.c mp3.c)
