#pragma once

// The loop, the command line, and the wiring between the other modules.

#include <weft/app/app.hpp>
#include <weft/app/app_control.hpp>
#include <weft/app/app_options.hpp>
#include <weft/app/cameras.hpp>
#include <weft/app/loader.hpp>
#include <weft/app/online.hpp>
#include <weft/app/settings.hpp>
#include <weft/app/settings_screen.hpp>
#include <weft/app/three_d.hpp>
