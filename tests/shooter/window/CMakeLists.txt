shooter_test(shooter_window LABEL window)
target_compile_definitions(shooter_window_tests PRIVATE SHOOTER_PICTURES="${CMAKE_CURRENT_BINARY_DIR}")
