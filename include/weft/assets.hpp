#pragma once

// Naming, finding, reading and watching files.

#include <weft/assets/asset_id.hpp>
#include <weft/assets/assets.hpp>
#include <weft/assets/files.hpp>
#include <weft/assets/live.hpp>
