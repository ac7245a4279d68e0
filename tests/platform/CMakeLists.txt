# SDL stands in for the devices: it can make virtual gamepads and post events. Only its headers are added, since
# its compiler flags would rule out the precompiled header.
weft_test(platform LINKS weft::platform)
pkg_check_modules(sdl2 REQUIRED sdl2)
target_include_directories(platform_tests SYSTEM PRIVATE ${sdl2_INCLUDE_DIRS})
set_source_files_properties(image_test.cpp PROPERTIES
    COMPILE_DEFINITIONS FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
