add_library(ecs_test_rules SHARED library/rules.cpp)
set_target_properties(ecs_test_rules PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_link_libraries(ecs_test_rules PRIVATE weft::ecs)

weft_test(ecs LINKS weft::ecs ecs_test_rules)
