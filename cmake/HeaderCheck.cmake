# weft_header_check compiles each public header on its own, and then all of them after the macros of windows.h.

file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include include/weft/*.hpp include/weft/*/*.hpp)
set(folder ${PROJECT_BINARY_DIR}/header_check)
set(sources ${folder}/after_windows_macros.cpp)
set(include_all "")
foreach(header ${headers})
    file(CONFIGURE OUTPUT ${folder}/${header}.cpp CONTENT "#include <${header}>\n")
    list(APPEND sources ${folder}/${header}.cpp)
    string(APPEND include_all "#include <${header}>\n")
endforeach()

# The standard library goes first, since only the one on Windows guards itself against these.
file(CONFIGURE OUTPUT ${folder}/after_windows_macros.cpp CONTENT [[
#include <bits/stdc++.h>
#define near
#define far
#define small char
#define interface struct
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
@include_all@]])

add_library(weft_header_check OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(weft_header_check PRIVATE weft::core)
target_compile_options(weft_header_check PRIVATE -O0)
weft_strict_warnings(weft_header_check)
