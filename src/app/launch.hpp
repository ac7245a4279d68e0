#pragma once

#include <string>

namespace weft::detail {

/// How the app was started, a resource of the view, for parts of the engine that a game adds afterwards.
struct Launch {
    static constexpr bool view = true;

    std::string name;
    bool fullscreen_by_default = false;
    bool display_flag_given = false; ///< `--fullscreen` or `--windowed`.
};

} // namespace weft::detail
