#pragma once

// Naming, finding and reading files.

#include <weft/assets/asset_id.hpp>
#include <weft/assets/assets.hpp>
#include <weft/assets/files.hpp>
