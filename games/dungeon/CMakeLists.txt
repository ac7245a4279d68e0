# The rules link no window, so that a server or a bot can run them.
add_library(dungeon_rules STATIC
    boss.cpp combat.cpp guards.cpp hero.cpp journey.cpp loot.cpp rooms.cpp rules.cpp sharing.cpp swarm.cpp walls.cpp)
target_include_directories(dungeon_rules INTERFACE ..)
target_link_libraries(dungeon_rules PUBLIC weft::ai weft::net weft::tilemap)
weft_strict_warnings(dungeon_rules)

# All but main is a library, so that tests can play the game too.
add_library(dungeon_game STATIC
    camera.cpp controls.cpp effects.cpp figures.cpp game.cpp hud.cpp lighting.cpp menus.cpp party_hud.cpp saves.cpp
    sound.cpp)
target_link_libraries(dungeon_game PUBLIC dungeon_rules weft::weft)
weft_strict_warnings(dungeon_game)

weft_program(dungeon SOURCES main.cpp LINKS dungeon_game ASSETS assets)
