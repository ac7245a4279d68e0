#pragma once

// Every widget and container of the GUI. Each file is one window, and each window is a frame system: an object that
// holds the values, and an `update` that calls the widgets that should show.

#include <weft/weft.hpp>

namespace gallery {

void add_basics(weft::App& app);
void add_fields(weft::App& app);
void add_lists(weft::App& app);
void add_layout(weft::App& app);
void add_themes(weft::App& app);

} // namespace gallery
