# Linked by file, since the weft::core target would pass on the very option that is being left out.
function(float_options_test name expected)
    add_executable(${name} caller.cpp)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} CXX_STANDARD 20)
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/include)
    target_compile_options(${name} PRIVATE -O2 ${ARGN})
    target_link_libraries(${name} PRIVATE $<TARGET_FILE:weft_core>)
    add_test(NAME FloatOptions.${name} COMMAND ${name})
    set_tests_properties(FloatOptions.${name} PROPERTIES
        LABELS float_options PASS_REGULAR_EXPRESSION ${expected} SKIP_RETURN_CODE 77)
endfunction()

float_options_test(ContractionOffIsAccepted "accepted" -ffp-contract=off)
float_options_test(FusingIsRefused "fuses.*-ffp-contract=off" -ffp-contract=fast)
float_options_test(FastMathIsRefused "fast maths.*-ffast-math" -ffast-math)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13
        AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    float_options_test(FusedVectorsAreRefused "vectorises.*-mno-fma" -ffp-contract=off -mfma)
endif()
