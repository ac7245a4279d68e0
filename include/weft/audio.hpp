#pragma once

// Sounds, music and where they come from.

#include <weft/audio/audio.hpp>
#include <weft/audio/source.hpp>
