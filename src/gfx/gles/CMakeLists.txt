scoria_module(scoria_engine DESKTOP egl.c)
