scoria_tests(scoria_sim)
target_compile_definitions(gameplay_costume_save_test PRIVATE SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}")
