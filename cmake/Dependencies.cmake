# Finds all that the full engine needs, and names everything that is missing in one error.
# The simulation alone needs none of it.

set(missing)

# need(VARIABLE DESCRIPTION) notes the description if a search has left the variable false.
macro(need variable description)
    if(NOT ${variable})
        list(APPEND missing "${description}")
    endif()
endmacro()

# need_library(NAME MODULE DESCRIPTION) gives the target PkgConfig::NAME, and links the engine with it.
macro(need_library name module description)
    if(PKG_CONFIG_FOUND)
        pkg_check_modules(${name} QUIET IMPORTED_TARGET GLOBAL ${module})
    endif()
    need(${name}_FOUND "${description}")
    list(APPEND libraries PkgConfig::${name})
endmacro()

# need_source(VARIABLE COPY DESCRIPTION NAME...) finds a file or folder of a library that comes as source. Such a
# library serves any target, so it is taken from the host, and copied to keep the host's other headers out.
set(SCORIA_THIRD_PARTY ${PROJECT_BINARY_DIR}/third-party)
macro(need_source variable copy description)
    find_file(${variable} NAMES ${ARGN} PATHS /usr/include /usr/local/include /usr/src PATH_SUFFIXES stb volk
        NO_CMAKE_FIND_ROOT_PATH)
    need(${variable} "${description}")
    if(IS_DIRECTORY "${${variable}}")
        file(COPY ${${variable}}/ DESTINATION ${SCORIA_THIRD_PARTY}/${copy})
    elseif(${variable})
        configure_file(${${variable}} ${SCORIA_THIRD_PARTY}/${copy} COPYONLY)
    endif()
endmacro()

# ---- For every target

find_program(SCORIA_GLSLC glslc)
need(SCORIA_GLSLC "glslc, from shaderc")
find_program(SCORIA_SPIRV_CROSS spirv-cross)
need(SCORIA_SPIRV_CROSS "spirv-cross")
find_program(SCORIA_HB_SUBSET hb-subset)
need(SCORIA_HB_SUBSET "hb-subset, from HarfBuzz's utilities")

file(GLOB font_folders /usr/share/fonts/* /usr/share/fonts/*/* /usr/local/share/fonts/*)
find_file(SCORIA_FONT DejaVuSans.ttf PATHS ${font_folders} NO_CMAKE_FIND_ROOT_PATH)
need(SCORIA_FONT "the font DejaVu Sans (or set SCORIA_FONT to DejaVuSans.ttf)")

set(stb "the stb headers")
need_source(SCORIA_STB_IMAGE stb_image.h ${stb} stb_image.h)
need_source(SCORIA_STB_IMAGE_WRITE stb_image_write.h ${stb} stb_image_write.h)
need_source(SCORIA_STB_TRUETYPE stb_truetype.h ${stb} stb_truetype.h)
need_source(SCORIA_STB_VORBIS stb_vorbis.h ${stb} stb_vorbis.h stb_vorbis.c)

# ---- For the desktop. On the web, the browser stands in for these

set(libraries)
if(NOT EMSCRIPTEN)
    need_source(SCORIA_VOLK volk.c "volk, the Vulkan loader" volk.c)
    need_source(SCORIA_VOLK_HEADER volk.h "volk, the Vulkan loader" volk.h)
    need_source(SCORIA_VULKAN_HEADERS vulkan "the Vulkan headers" vulkan)
    need_source(SCORIA_VULKAN_VIDEO_HEADERS vk_video "the Vulkan headers" vk_video)

    find_package(PkgConfig)
    need(PKG_CONFIG_FOUND "pkg-config")
    need_library(sdl2 sdl2>=2.26 "SDL 2.26 or later")
    need_library(openal openal "OpenAL Soft")
    need_library(mpg123 libmpg123>=1.27 "libmpg123")
    need_library(flac flac "libFLAC")
    if(WIN32)
        need_library(webp libwebpdecoder "libwebp")
    else()
        need_library(webp libwebp "libwebp")
        need_library(vorbis "vorbisenc;vorbis;ogg" "libvorbis") # encodes the sounds of a web pack
        need_library(egl egl "EGL")
        find_path(SCORIA_GLES_HEADERS GLES3/gl3.h)
        need(SCORIA_GLES_HEADERS "the OpenGL ES headers")
        target_include_directories(scoria_engine SYSTEM PRIVATE ${SCORIA_GLES_HEADERS})
    endif()
    need_library(jansson jansson "Jansson")
    need_library(zlib zlib "zlib")
    find_library(SCORIA_MESHOPTIMIZER meshoptimizer)
    need(SCORIA_MESHOPTIMIZER "meshoptimizer")
    list(APPEND libraries ${SCORIA_MESHOPTIMIZER})
endif()

if(missing)
    list(REMOVE_DUPLICATES missing)
    list(JOIN missing "\n    " lines)
    message(FATAL_ERROR "Scoria needs these, each library with its development files:\n    ${lines}\n"
        "Debian's names for them are in ${PROJECT_SOURCE_DIR}/tools/packages/build.txt.")
endif()

target_link_libraries(scoria_engine PRIVATE ${libraries})
target_include_directories(scoria_private SYSTEM INTERFACE ${SCORIA_THIRD_PARTY})

# ---- The libraries that come as source

# Each is an object of its own, so that a game can bring its own copy of one.
add_library(scoria_third_party OBJECT)
set(stb_parts image truetype vorbis)
if(EMSCRIPTEN)
    target_compile_definitions(scoria_third_party PRIVATE STBI_ONLY_PNG STBI_ONLY_JPEG STBI_NO_STDIO STBI_NO_LINEAR
        STBI_NO_FAILURE_STRINGS STB_VORBIS_NO_STDIO STB_VORBIS_NO_PUSHDATA_API)
else()
    list(APPEND stb_parts image_write)
    # Volk loads Vulkan at run time, so that a game also starts where there is none.
    target_sources(scoria_third_party PRIVATE ${SCORIA_THIRD_PARTY}/volk.c)
    target_link_libraries(scoria_engine PRIVATE ${CMAKE_DL_LIBS})
endif()
foreach(part IN LISTS stb_parts)
    string(TOUPPER ${part} capitals)
    set(source ${SCORIA_THIRD_PARTY}/compile_stb_${part}.c)
    file(CONFIGURE OUTPUT ${source} CONTENT "#define STB_${capitals}_IMPLEMENTATION\n#include <stb_${part}.h>\n")
    target_sources(scoria_third_party PRIVATE ${source})
endforeach()
target_include_directories(scoria_third_party SYSTEM PRIVATE ${SCORIA_THIRD_PARTY})
target_compile_options(scoria_third_party PRIVATE -w -fno-sanitize=all)
target_sources(scoria_engine PRIVATE $<TARGET_OBJECTS:scoria_third_party>)
