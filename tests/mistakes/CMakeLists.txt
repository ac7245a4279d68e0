# All the mistakes are in one file, so that they cost one run of the compiler.
set(compiler ${CMAKE_CXX_COMPILER} -I${PROJECT_SOURCE_DIR}/include)
if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
    list(APPEND compiler -ferror-limit=0)
endif()
add_test(NAME Mistakes.EachDrawsOneClearError
    COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/check.py ${CMAKE_CURRENT_SOURCE_DIR}/does_not_compile.txt ${compiler})
set_tests_properties(Mistakes.EachDrawsOneClearError PROPERTIES LABELS mistakes TIMEOUT 120)
