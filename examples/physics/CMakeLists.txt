# The scenes need no window, so the tests, the benchmark and the recorded scenes have them too.
add_library(physics_scenes STATIC EXCLUDE_FROM_ALL
    drapes.cpp hand.cpp hillside.cpp machines.cpp piles.cpp plans.cpp platforms.cpp shooting_range.cpp site.cpp)
target_include_directories(physics_scenes PUBLIC ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(physics_scenes PUBLIC weft::physics)
weft_strict_warnings(physics_scenes)

if(WEFT_BUILD_PROGRAMS)
    weft_program(physics SOURCES main.cpp LINKS weft::weft physics_scenes)
endif()
