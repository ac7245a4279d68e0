if(TARGET weft_tool)
    weft_test(tools LINKS weft::assets)
    add_dependencies(tools_tests weft_tool)
    target_compile_definitions(tools_tests PRIVATE WEFT_TOOL="$<TARGET_FILE:weft_tool>"
        WEFT_FIXTURES="${PROJECT_SOURCE_DIR}/tests/save/fixtures")
endif()
