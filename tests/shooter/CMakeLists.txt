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
set_source_files_properties(online_test.cpp PROPERTIES INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/src)
add_subdirectory(window)
