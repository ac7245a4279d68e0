weft_test(paths LINKS weft::ai moving_ai)

if(TARGET example_grid_paths)
    add_dependencies(paths_tests example_grid_paths)
    set_property(SOURCE moving_ai_test.cpp
        APPEND PROPERTY COMPILE_DEFINITIONS EXAMPLE_GRID_PATHS="$<TARGET_FILE:example_grid_paths>")
endif()
