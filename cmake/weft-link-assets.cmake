# usage: cmake -DASSETS=folder -DLINK=beside-the-program/assets/NAME -P weft-link-assets.cmake

cmake_minimum_required(VERSION 3.25)

cmake_path(GET LINK PARENT_PATH beside)
file(MAKE_DIRECTORY "${beside}")
file(REAL_PATH "${beside}" beside)
file(REAL_PATH "${ASSETS}" assets)
# A program that is built among its sources has its assets beside it already, and a link would be a loop.
if(assets STREQUAL beside OR (IS_DIRECTORY "${LINK}" AND NOT IS_SYMLINK "${LINK}" AND ASSETS STREQUAL LINK))
    return()
endif()
file(CREATE_LINK "${ASSETS}" "${LINK}" SYMBOLIC)
