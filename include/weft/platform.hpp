#pragma once

// Windows, input devices and image files.

#include <weft/platform/bindings.hpp>
#include <weft/platform/buttons.hpp>
#include <weft/platform/clipboard.hpp>
#include <weft/platform/controls.hpp>
#include <weft/platform/device_event.hpp>
#include <weft/platform/devices.hpp>
#include <weft/platform/image.hpp>
#include <weft/platform/live_image.hpp>
#include <weft/platform/window.hpp>
