# All but main is a library, so that tests can play the game too.
add_library(platformer_game STATIC
    blocks.cpp camera.cpp effects.cpp enemies.cpp game.cpp hero.cpp hud.cpp journey.cpp menus.cpp preferences.cpp
    props.cpp saves.cpp sound.cpp)
target_include_directories(platformer_game INTERFACE ..)
target_link_libraries(platformer_game PUBLIC weft::weft)
weft_strict_warnings(platformer_game)

weft_program(platformer SOURCES main.cpp LINKS platformer_game ASSETS assets)
