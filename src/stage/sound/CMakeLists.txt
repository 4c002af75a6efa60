scoria_module(scoria_engine DESKTOP efx.c flac.c mp3.c)
