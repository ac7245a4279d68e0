#pragma once

#include <weft/platform/buttons.hpp>

#include <optional>

namespace weft {

/// Who can open the developer's tools. It means nothing in a build without them.
struct DevtoolsControl {
    bool enabled = true; ///< If not, nothing opens them, and their key is the game's.
    bool open = false;
    std::optional<Key> key = Key::F1; ///< Opens and closes them. With none, only `open` and `--devtools` do.
};

} // namespace weft
