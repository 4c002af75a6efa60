# A module includes only the modules listed before it.
set(simulation_modules base collide asset world scene level physics animation nav gameplay net)
set(engine_modules platform gfx stage import check app)

# What the engine's own files, and tests that look inside it, compile with.
add_library(scoria_private INTERFACE)
target_include_directories(scoria_private INTERFACE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_compile_options(scoria_private INTERFACE -ffp-contract=off -fno-math-errno -fno-tree-slp-vectorize)
target_compile_definitions(scoria_private INTERFACE
    SC_VERSION="${PROJECT_VERSION}" $<$<BOOL:${SCORIA_AVX2}>:SC_WITH_AVX2>)

# The simulation needs no window, GPU, sound card or clock.
add_library(scoria_sim STATIC)
add_library(scoria::sim ALIAS scoria_sim)
target_include_directories(scoria_sim PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
# A fused multiply-add rounds differently, so games must go without it too.
target_compile_options(scoria_sim PUBLIC -ffp-contract=off)
target_compile_options(scoria_sim PUBLIC ${SCORIA_WASM_FEATURES})
target_compile_features(scoria_sim PUBLIC c_std_17)
target_link_libraries(scoria_sim PRIVATE $<BUILD_INTERFACE:scoria_private> PUBLIC m)
if(WIN32)
    target_compile_definitions(scoria_private INTERFACE _FILE_OFFSET_BITS=64)
    target_link_options(scoria_sim INTERFACE LINKER:--stack,8388608) # for each thread, as on Linux
endif()
foreach(module IN LISTS simulation_modules)
    add_subdirectory(${module})
endforeach()

if(SCORIA_ENGINE)
    add_library(scoria_engine STATIC)
    add_library(scoria::engine ALIAS scoria_engine)
    target_link_libraries(scoria_engine PUBLIC scoria_sim PRIVATE $<BUILD_INTERFACE:scoria_private>)
    include(${PROJECT_SOURCE_DIR}/cmake/Dependencies.cmake)
    if(EMSCRIPTEN)
        add_subdirectory(${PROJECT_SOURCE_DIR}/web web)
    endif()
    foreach(module IN LISTS engine_modules)
        add_subdirectory(${module})
    endforeach()
endif()

file(GLOB_RECURSE layered_files CONFIGURE_DEPENDS *.[ch] ${PROJECT_SOURCE_DIR}/include/*.h)
string(JOIN "," layers ${simulation_modules} ${engine_modules})
add_custom_command(OUTPUT layers.checked
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DLAYERS=${layers}
            -P ${PROJECT_SOURCE_DIR}/cmake/CheckLayers.cmake
    COMMAND ${CMAKE_COMMAND} -E touch layers.checked
    DEPENDS ${layered_files}
    COMMENT "Checking the order of modules"
    VERBATIM)
add_custom_target(scoria_layers ALL DEPENDS layers.checked)
