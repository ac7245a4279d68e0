# Each map is a run of two programs, and the sanitizers see the same code in the tilemap and tools suites.
if(TARGET weft_tool AND NOT WEFT_SANITIZERS)
    weft_test(rasterizer LINKS weft::tilemap weft::platform LABEL tools)
    add_dependencies(rasterizer_tests weft_tool)
    target_compile_definitions(rasterizer_tests PRIVATE WEFT_TOOL="$<TARGET_FILE:weft_tool>")
endif()
