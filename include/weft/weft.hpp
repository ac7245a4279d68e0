#pragma once

// What most games need. Saves, replays, windows and the GPU are in their modules' own headers.

#include <weft/app.hpp>
#include <weft/assets/assets.hpp>
#include <weft/audio.hpp>
#include <weft/core.hpp>
#include <weft/draw/canvas.hpp>
#include <weft/draw/debug.hpp>
#include <weft/draw/fonts.hpp>
#include <weft/draw/particles.hpp>
#include <weft/ecs.hpp>
#include <weft/save/prefab.hpp>
#include <weft/scene.hpp>
#include <weft/sim/actions.hpp>
#include <weft/sim/input.hpp>
#include <weft/sim/messages.hpp>
#include <weft/sim/rerun_events.hpp>
#include <weft/ui.hpp>
