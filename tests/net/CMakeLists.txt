scoria_tests(scoria_sim)
