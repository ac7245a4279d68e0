# All but main is a library, so that tests can play the game too.
add_library(shooter_game STATIC
    backdrop.cpp bursts.cpp collision.cpp controls.cpp effects.cpp enemies.cpp fireballs.cpp flight.cpp game.cpp
    glows.cpp guns.cpp hud.cpp lobby.cpp match.cpp menus.cpp pickups.cpp player.cpp pop_ups.cpp preferences.cpp
    sound.cpp waves.cpp)
target_include_directories(shooter_game INTERFACE ..)
# It reads no levels, so the first `./dev play` need not wait for weft::tilemap.
target_link_libraries(shooter_game PUBLIC weft::app)
weft_strict_warnings(shooter_game)

weft_program(shooter SOURCES main.cpp LINKS shooter_game ASSETS assets)
