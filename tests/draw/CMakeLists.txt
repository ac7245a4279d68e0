weft_test(draw LINKS weft::draw)

# stb_image shares no code with the engine's decoders, so it is what they are compared with.
pkg_check_modules(stb QUIET stb)
if(stb_FOUND)
    target_link_libraries(draw_tests PRIVATE ${stb_LINK_LIBRARIES})
    set_source_files_properties(images_test.cpp PROPERTIES
        COMPILE_DEFINITIONS "HAS_STB;FIXTURES=\"${PROJECT_SOURCE_DIR}/tests/platform/fixtures\"")
endif()

# To run the particles under each instruction set.
pkg_check_modules(highway REQUIRED IMPORTED_TARGET libhwy)
target_link_libraries(draw_tests PRIVATE PkgConfig::highway)
