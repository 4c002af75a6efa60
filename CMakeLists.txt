cmake_minimum_required(VERSION 3.25)
project(scoria VERSION 0.1.0 DESCRIPTION "A game engine for small action games" LANGUAGES C)

include(CMakeDependentOption)
option(SCORIA_ENGINE "Build the full engine, not only the simulation" ON)
option(SCORIA_TESTS "Offer the `tests` target" OFF)
option(SCORIA_BENCH "Offer the `scoria-bench` target" OFF)
cmake_dependent_option(SCORIA_AVX2 "Add AVX2 kernels, chosen at run time" ON
    "CMAKE_SYSTEM_PROCESSOR MATCHES x86_64|AMD64" OFF)

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_compile_options(-Wall -Wextra -Wshadow
    "$<$<COMPILE_LANGUAGE:C>:-Wpedantic;-Wstrict-prototypes;-Wmissing-prototypes;-Wvla;-Wfloat-conversion>")

include(cmake/Modules.cmake)
add_subdirectory(src)

if(SCORIA_TESTS)
    enable_testing()
    add_subdirectory(tests)
    if(SCORIA_ENGINE)
        add_subdirectory(examples)
    endif()
endif()
if(PROJECT_IS_TOP_LEVEL)
    add_subdirectory(tests/golden)
endif()
if(SCORIA_BENCH)
    add_subdirectory(bench)
endif()
