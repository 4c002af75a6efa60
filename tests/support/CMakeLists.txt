find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET GLOBAL cmocka)

add_library(scoria_test_support STATIC EXCLUDE_FROM_ALL test.c)
target_include_directories(scoria_test_support PUBLIC ..)
target_compile_definitions(scoria_test_support PUBLIC SOURCE_ROOT="${PROJECT_SOURCE_DIR}")
target_link_libraries(scoria_test_support PUBLIC scoria_sim scoria_private PkgConfig::cmocka)
