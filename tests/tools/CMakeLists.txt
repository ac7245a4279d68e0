if(TARGET weft_tool)
    weft_test(tools LINKS weft::assets weft::platform)
    add_dependencies(tools_tests weft_tool)
    target_compile_definitions(tools_tests PRIVATE WEFT_TOOL="$<TARGET_FILE:weft_tool>"
        WEFT_FIXTURES="${PROJECT_SOURCE_DIR}/tests/save/fixtures")
    # Each frame is a run of the program, which is slow to start under a sanitizer.
    if(WEFT_SANITIZERS)
        set(most_frames 4)
    endif()
    add_test(NAME Tool.RealSheets
        COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/real_sheets_test.py $<TARGET_FILE:weft_tool> ${most_frames})
    add_test(NAME Tool.Levels COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/levels_test.py $<TARGET_FILE:weft_tool>)
    add_test(NAME Tool.New COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/new_test.py $<TARGET_FILE:weft_tool>)
    set_tests_properties(Tool.RealSheets Tool.Levels Tool.New PROPERTIES LABELS tools SKIP_RETURN_CODE 77 TIMEOUT 600)
endif()
