# The library takes only Weft's headers, and shares the program's copy of the compiled part.
add_library(ecs_test_rules SHARED library/rules.cpp)
set_target_properties(ecs_test_rules PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(ecs_test_rules PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_compile_features(ecs_test_rules PRIVATE cxx_std_20)

if(NOT WIN32)
    weft_test(ecs LINKS ecs_test_rules weft::ecs)
    return()
endif()

weft_test(ecs LINKS weft::ecs)
get_target_property(sources ecs_tests SOURCES)
list(FILTER sources EXCLUDE REGEX "/library_test.cpp$")
set_target_properties(ecs_tests PROPERTIES SOURCES "${sources}")

# A DLL can leave no symbol for the program to define, so here the compiled part is a DLL that both of them link.
file(CONFIGURE OUTPUT engine.cpp CONTENT "")
add_library(ecs_test_engine SHARED ${CMAKE_CURRENT_BINARY_DIR}/engine.cpp)
target_link_libraries(ecs_test_engine PRIVATE
    -Wl,--whole-archive $<TARGET_FILE:weft_ecs> $<TARGET_FILE:weft_core> -Wl,--no-whole-archive weft::ecs)
target_link_libraries(ecs_test_rules PRIVATE ecs_test_engine)
add_executable(ecs_library_tests library_test.cpp)
target_link_libraries(ecs_library_tests PRIVATE ecs_test_rules ecs_test_engine weft_test_options)
gtest_discover_tests(ecs_library_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES LABELS ecs TIMEOUT 300)

# As a user would ship it: optimised, and one file that needs no DLL of the compiler's.
weft_program(world SOURCES ${PROJECT_SOURCE_DIR}/examples/world.cpp LINKS weft::ecs -static)
add_test(NAME Windows.TheWorldExampleRuns COMMAND world)
set_tests_properties(Windows.TheWorldExampleRuns PROPERTIES LABELS ecs TIMEOUT 300 PASS_REGULAR_EXPRESSION "^ok\r?\n$")
