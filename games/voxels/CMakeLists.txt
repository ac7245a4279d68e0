# All but main is a library, so that tests can play the game too.
add_library(voxels_game STATIC
    bodies.cpp building.cpp creatures.cpp day.cpp herd.cpp hotbar.cpp journey.cpp outlook.cpp player.cpp water.cpp
    camera.cpp controls.cpp effects.cpp flags.cpp game.cpp hud.cpp menus.cpp palette.cpp preferences.cpp readouts.cpp
    saves.cpp scenery.cpp sound.cpp)
target_include_directories(voxels_game INTERFACE ..)
target_link_libraries(voxels_game PUBLIC weft::weft)
weft_strict_warnings(voxels_game)

weft_program(voxels SOURCES main.cpp LINKS voxels_game ASSETS assets)
