#pragma once

// Saves, their migration, and prefabs. save/schema.hpp and save/container.hpp are for building other formats.

#include <weft/save/autosave.hpp>
#include <weft/save/inspect.hpp>
#include <weft/save/prefab.hpp>
#include <weft/save/report.hpp>
#include <weft/save/save_file.hpp>
#include <weft/save/slots.hpp>
#include <weft/save/stored_value.hpp>
