# Precompiled library headers for the sanitizer builds, which would otherwise spend a third of their time parsing them.
# CMake's own hold the path of the checkout under Clang, so ccache could reuse nothing in another. These start from a
# system header, and come out of ccache the same everywhere.

# Clang refuses a precompiled header whose flags differ, so all that use one get those that some of them need.
set(weft_shared_header_flags -pthread -fno-math-errno -ffp-contract=off)

# weft_clang_headers(RESULT FLAGS flag... HEADERS header...) gives the options that use them, or none in other builds.
function(weft_clang_headers result)
    cmake_parse_arguments(ARG "" "" "FLAGS;HEADERS" ${ARGN})
    set(${result} "" PARENT_SCOPE)
    if(NOT WEFT_SANITIZERS OR NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
        return()
    endif()
    find_file(first_header algorithm PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES} NO_DEFAULT_PATH NO_CACHE REQUIRED)
    string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
    separate_arguments(flags UNIX_COMMAND "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${type}}")
    list(TRANSFORM ARG_HEADERS PREPEND "-include;")
    execute_process(
        COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} ${CMAKE_CXX_COMPILER} -std=c++20 ${flags} -fsanitize=${WEFT_SANITIZERS}
            ${weft_shared_header_flags} ${ARG_FLAGS} ${ARG_HEADERS} -w -fpch-instantiate-templates
            -Xclang -fno-pch-timestamp -x c++-header -c ${first_header} -o ${result}.pch
        WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
        COMMAND_ERROR_IS_FATAL ANY)
    set(${result} ${weft_shared_header_flags} "SHELL:-include-pch '${PROJECT_BINARY_DIR}/${result}.pch'" PARENT_SCOPE)
endfunction()

weft_clang_headers(weft_module_headers FLAGS -fPIC -fno-semantic-interposition
    HEADERS array atomic filesystem functional map memory optional span string thread variant vector)
