# The game of docs/tutorial.md, which quotes its sources. A copy outside this tree is built as that page says.
add_library(breakout_code STATIC
    src/court.cpp src/balls.cpp src/bricks.cpp src/rules.cpp src/effects.cpp src/sound.cpp src/menu.cpp src/online.cpp)
target_include_directories(breakout_code PUBLIC src)
target_link_libraries(breakout_code PUBLIC weft::weft)
weft_strict_warnings(breakout_code)

weft_program(breakout SOURCES src/main.cpp LINKS breakout_code ASSETS assets)
