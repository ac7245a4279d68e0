# The library takes only Weft's headers, and shares the program's copy of the compiled part.
add_library(ecs_test_rules SHARED library/rules.cpp)
set_target_properties(ecs_test_rules PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(ecs_test_rules PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_compile_features(ecs_test_rules PRIVATE cxx_std_20)

weft_test(ecs LINKS ecs_test_rules weft::ecs)
