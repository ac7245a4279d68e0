add_library(weft_bench_harness STATIC harness/chart.cpp harness/contest.cpp harness/options.cpp harness/scorecard.cpp)
target_include_directories(weft_bench_harness PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(weft_bench_harness PUBLIC weft::core)
weft_strict_warnings(weft_bench_harness)

add_subdirectory(draw)
add_subdirectory(ecs)
add_subdirectory(physics)
add_subdirectory(save)
