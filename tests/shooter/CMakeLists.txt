if(NOT TARGET shooter)
    return()
endif()

function(shooter_test name)
    weft_test(${name} LINKS shooter_game ${ARGN})
    add_dependencies(${name}_tests shooter)
    target_compile_definitions(${name}_tests PRIVATE
        SHOOTER_PROGRAM="$<TARGET_FILE:shooter>" SHOOTER_ASSETS="${PROJECT_SOURCE_DIR}/games/shooter/assets")
endfunction()

shooter_test(shooter)
add_subdirectory(window)
