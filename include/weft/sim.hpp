#pragma once

// Running ticks: time, player input, messages, states, replays and rewind.

#include <weft/core/random.hpp>
#include <weft/sim/actions.hpp>
#include <weft/sim/clock.hpp>
#include <weft/sim/diff.hpp>
#include <weft/sim/edit.hpp>
#include <weft/sim/field_history.hpp>
#include <weft/sim/history.hpp>
#include <weft/sim/input.hpp>
#include <weft/sim/journal.hpp>
#include <weft/sim/messages.hpp>
#include <weft/sim/monkey.hpp>
#include <weft/sim/recording.hpp>
#include <weft/sim/replay.hpp>
#include <weft/sim/rerun_events.hpp>
#include <weft/sim/simulation.hpp>
#include <weft/sim/state.hpp>
#include <weft/sim/tick_input.hpp>
#include <weft/sim/time.hpp>
#include <weft/sim/time_slice.hpp>
