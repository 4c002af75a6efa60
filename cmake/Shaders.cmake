# Shaders are written once in GLSL, and compiled into the program for Vulkan, and for OpenGL ES or Direct3D.
find_program(SCORIA_GLSLC glslc REQUIRED)
find_program(SCORIA_SPIRV_CROSS spirv-cross REQUIRED)

# scoria_embed_shader(TARGET NAME SOURCE [FLAG...]) gives the target `const sc_shader NAME_shader`.
# SOURCE is a file of src/stage/shaders.
function(scoria_embed_shader target name source)
    cmake_path(SET sources NORMALIZE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../src)
    set(stem ${CMAKE_CURRENT_BINARY_DIR}/${target}_${name}_shader)
    # No -O: it would strip the names that OpenGL ES binds by, and drivers optimise anyway.
    add_custom_command(OUTPUT ${stem}.c
        COMMAND ${SCORIA_GLSLC} -Werror ${ARGN} -MD -MF ${stem}.d -MT ${stem}.c
                -o ${stem}.spv ${sources}/stage/shaders/${source}
        COMMAND ${CMAKE_COMMAND} -DSPIRV=${stem}.spv -DOUTPUT=${stem}.c -DNAME=${name}
                -DHEADER=${sources}/gfx/shader.h -DSPIRV_CROSS=${SCORIA_SPIRV_CROSS} -DHLSL=${WIN32}
                -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/EmbedShader.cmake
        DEPENDS ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/EmbedShader.cmake
        DEPFILE ${stem}.d
        COMMENT "Compiling shader ${name}"
        VERBATIM)
    target_sources(${target} PRIVATE ${stem}.c)
endfunction()

# scoria_add_shader(TARGET lava.glsl) gives a game the material shader `lava_shader`: see docs/drawing.md.
function(scoria_add_shader target file)
    cmake_path(ABSOLUTE_PATH file)
    cmake_path(GET file PARENT_PATH source_folder)
    cmake_path(GET file FILENAME file_name)
    cmake_path(GET file STEM stem)
    string(MAKE_C_IDENTIFIER ${stem} name)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}_${name}_include)
    file(CONFIGURE OUTPUT ${folder}/game_shader.glsl CONTENT "#include \"${file_name}\"\n")
    scoria_embed_shader(${target} ${name} surface.frag -DMAPS -DCUTOUT -DGAME_SHADER -I${folder} -I${source_folder})
endfunction()
