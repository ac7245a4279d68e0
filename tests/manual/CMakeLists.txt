# The manual's code is compiled, and its links are followed. CONTRIBUTING.md has the convention.

# Nothing here is run, so a sanitizer has nothing to find.
if(WEFT_SANITIZERS)
    return()
endif()

set(tools ${PROJECT_SOURCE_DIR}/tools/dev)
list(JOIN CMAKE_CXX_COMPILER_LAUNCHER "' '" launcher)
string(REGEX REPLACE ".+" "'\\0' " launcher "${launcher}")
if(NOT WEFT_WARNINGS_AS_ERRORS)
    set(leniency --allow-warnings)
endif()

# A page may quote any file, so this always runs. ccache remembers what has compiled.
add_custom_target(weft_manual ALL
    COMMAND python3 ${tools}/check_manual_code.py --compiler "${launcher}'${CMAKE_CXX_COMPILER}'"
        --into ${CMAKE_CURRENT_BINARY_DIR}/code ${leniency}
    COMMENT "Compiling the manual's code" VERBATIM)

add_test(NAME Manual.links COMMAND python3 ${tools}/check_manual_links.py)
add_test(NAME Manual.checkers COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/checkers_test.py)
set_tests_properties(Manual.links Manual.checkers PROPERTIES LABELS manual TIMEOUT 300
    ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/dev)
