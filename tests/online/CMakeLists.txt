# A small game, for tests in this process and as a program of its own.
add_library(dots_game STATIC dots/dots.cpp)
target_link_libraries(dots_game PUBLIC weft::app)
target_compile_options(dots_game PRIVATE -O0)
add_executable(dots dots/main.cpp)
target_link_libraries(dots PRIVATE dots_game)
set_target_properties(dots PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
weft_keep_libraries_loaded(dots)

pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)
weft_test(online LINKS dots_game PkgConfig::sndfile)
add_dependencies(online_tests dots)
target_compile_definitions(online_tests PRIVATE DOTS_PROGRAM="$<TARGET_FILE:dots>")
