scoria_module(scoria_engine)
add_subdirectory(vulkan)
add_subdirectory(gles)
