cmake_minimum_required(VERSION 3.25)
project(@NAME@ LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE RelWithDebInfo)
endif()

set(SCORIA_GIT "" CACHE STRING "A git URL or folder to build Scoria from, in place of the installed one")
set(SCORIA_GIT_TAG main CACHE STRING "Its branch, tag or commit")
if(SCORIA_GIT OR FETCHCONTENT_SOURCE_DIR_SCORIA)
    include(FetchContent)
    FetchContent_Declare(scoria GIT_REPOSITORY "${SCORIA_GIT}" GIT_TAG "${SCORIA_GIT_TAG}")
    FetchContent_MakeAvailable(scoria)
else()
    find_package(scoria REQUIRED)
endif()

scoria_add_game(@NAME@ SOURCES game.c ASSETS assets)
