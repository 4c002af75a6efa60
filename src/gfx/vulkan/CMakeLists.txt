scoria_module(scoria_engine)

# Volk loads Vulkan at run time, so that a game also starts where there is none. It comes as source.
find_file(SCORIA_VOLK volk.c PATH_SUFFIXES include REQUIRED)
add_library(scoria_volk OBJECT ${SCORIA_VOLK})
target_compile_options(scoria_volk PRIVATE -w)
target_sources(scoria_engine PRIVATE $<TARGET_OBJECTS:scoria_volk>)
target_link_libraries(scoria_engine PRIVATE ${CMAKE_DL_LIBS})
