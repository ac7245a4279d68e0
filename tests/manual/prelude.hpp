#pragma once

// What the manual's fragments take for granted, beside every public header. See tools/dev/check_manual_code.py.

#include <weft/weft.hpp>

// The parameters of the function that holds a block's loose statements. A function of the block's own sees none.
#define WEFT_MANUAL_GRANTED                                                                                            \
    int argc, char **argv, weft::App &app, weft::Simulation &simulation, weft::World &world, weft::Entity entity,      \
        weft::Commands commands, weft::Messages &messages, weft::Assets &assets, weft::Audio &audio,                   \
        weft::Canvas &canvas, weft::Ui &ui
