if(NOT TARGET voxels)
    return()
endif()

function(sandbox_test name)
    weft_test(${name} LINKS voxels_game ${ARGN})
    add_dependencies(${name}_tests voxels)
    target_compile_definitions(${name}_tests PRIVATE
        VOXELS_PROGRAM="$<TARGET_FILE:voxels>" VOXELS_ASSETS="${PROJECT_SOURCE_DIR}/games/voxels/assets")
endfunction()

sandbox_test(sandbox)
add_subdirectory(window)

# Building voxels_pictures takes the manual's screenshots again.
add_executable(voxels_photographer pictures/main.cpp)
set_target_properties(voxels_photographer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(voxels_photographer PRIVATE voxels_game)
weft_strict_warnings(voxels_photographer)
add_custom_target(voxels_pictures
    COMMAND voxels_photographer ${PROJECT_SOURCE_DIR}/games/voxels/assets ${PROJECT_SOURCE_DIR}/docs/images USES_TERMINAL)
