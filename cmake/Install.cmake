# What `cmake --install` lays out, and CPack puts in a .deb. docs/shipping.md lists it.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(source_folder ${CMAKE_INSTALL_DATADIR}/scoria)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/scoria)
set(pkgconfig_folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
set(staging ${PROJECT_BINARY_DIR}/package-files)

# The libraries are static, so a game links what they use.
set(required_packages "sdl2 egl openal jansson zlib libwebp libmpg123 flac vorbisenc vorbis ogg")

install(TARGETS scoria scoria_engine scoria_sim)
install(DIRECTORY include/scoria TYPE INCLUDE)
install(DIRECTORY docs examples TYPE DOC PATTERN CMakeLists.txt EXCLUDE)
install(DIRECTORY licenses TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)

# A game's web build compiles the engine anew, and a game's shaders include the engine's.
install(FILES CMakeLists.txt LICENSE DESTINATION ${source_folder})
install(DIRECTORY cmake include licenses src web DESTINATION ${source_folder} PATTERN __pycache__ EXCLUDE)
install(DIRECTORY relay DESTINATION ${source_folder} PATTERN node_modules EXCLUDE)
install(PROGRAMS tools/dev DESTINATION ${source_folder})

# ---- The Blender add-on, as the archive that Blender installs

file(GLOB addon_files CONFIGURE_DEPENDS tools/blender/scoria/*.py tools/blender/scoria/*.toml)
set(addon ${PROJECT_BINARY_DIR}/scoria-blender.zip)
add_custom_command(OUTPUT ${addon}
    COMMAND ${CMAKE_COMMAND} -E tar cf ${addon} --format=zip ${addon_files}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tools/blender
    DEPENDS ${addon_files}
    VERBATIM)
add_custom_target(scoria_addon ALL DEPENDS ${addon})
add_dependencies(scoria-windows scoria_addon)
add_dependencies(windows scoria_addon)
install(FILES ${addon} DESTINATION ${source_folder})

# ---- find_package and pkg-config. Both find the rest from their own place, so an installation can be moved.

get_target_property(game_options scoria_sim INTERFACE_COMPILE_OPTIONS)
set(at @)
configure_package_config_file(cmake/scoriaConfig.cmake.in ${staging}/scoriaConfig.cmake
    INSTALL_DESTINATION ${config_folder}
    PATH_VARS source_folder CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR
    NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
# The web's pointers have 32 bits, and that build must find this package too.
write_basic_package_version_file(${staging}/scoriaConfigVersion.cmake
    COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES ${staging}/scoriaConfig.cmake ${staging}/scoriaConfigVersion.cmake DESTINATION ${config_folder})

list(JOIN game_options " " game_flags)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${pkgconfig_folder} OUTPUT_VARIABLE up_to_headers)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_DATADIR BASE_DIRECTORY ${pkgconfig_folder} OUTPUT_VARIABLE up_to_sources)
string(APPEND up_to_sources /scoria)
configure_file(cmake/scoria.pc.in ${staging}/scoria.pc @ONLY)
install(FILES ${staging}/scoria.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# ---- The Debian package

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Scoria authors")
set(CPACK_PACKAGE_DESCRIPTION "Scoria is a game engine in C, with Blender as its editor. This package has its
headers and libraries, the program that makes and plays games, and the add-on.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON) # adds the libraries that the program runs with
string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS
    glslc libc6-dev libegl-dev libjansson-dev libmeshoptimizer-dev libopenal-dev
    libflac-dev libmpg123-dev libogg-dev libvorbis-dev libwebp-dev
    "libsdl2-dev (>= 2.26)" pkgconf spirv-cross zlib1g-dev)
string(JOIN ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "cmake (>= 3.25)" "gcc | c-compiler" make "mesa-vulkan-drivers | vulkan-icd"
    fonts-dejavu-core libharfbuzz-bin libstb-dev) # a web build needs the last three
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "blender, emscripten, esbuild")
include(CPack)
