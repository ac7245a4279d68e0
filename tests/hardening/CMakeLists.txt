if(NOT TARGET shooter)
    return()
endif()

function(hardening_test name)
    weft_test(${name} LINKS ${ARGN} LABEL hardening)
    add_dependencies(${name}_tests shooter platformer dungeon voxels)
    target_compile_definitions(${name}_tests PRIVATE
        WEFT_GAMES="$<TARGET_FILE_DIR:shooter>" WEFT_FIXTURES="${PROJECT_SOURCE_DIR}/tests/hardening/fixtures")
endfunction()

hardening_test(hardening weft::weft)
# Under a sanitizer the games start too slowly to be killed 200 times, and a killed one reports nothing.
if(NOT WEFT_SANITIZERS)
    add_subdirectory(killed)
endif()

add_test(NAME Soak.criterion COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/soak/soak_test.py)
set_tests_properties(Soak.criterion PROPERTIES LABELS dev TIMEOUT 300)
