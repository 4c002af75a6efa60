if(SCORIA_ENGINE)
    scoria_tests(scoria_engine)
    scoria_add_shader(stage_material_test stripes.glsl)
endif()
