scoria_module(scoria_engine DESKTOP egl.c)

scoria_desktop_libraries(gles glesv2 egl)
