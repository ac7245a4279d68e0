add_library(save_stopper MODULE stopper/stopper.cpp)
set_target_properties(save_stopper PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
weft_strict_warnings(save_stopper)

hardening_test(killed weft::save)
add_dependencies(killed_tests save_stopper)
target_compile_definitions(killed_tests PRIVATE SAVE_STOPPER="$<TARGET_FILE:save_stopper>")
