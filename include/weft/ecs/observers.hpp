#pragma once

// What `World::observe` takes and gives.

#include <cstdint>

namespace weft {

/// When an observer runs: just after an add or a replace, and just before a remove.
enum class Change : std::uint8_t { Add, Replace, Remove };

struct ObserverOptions {
    bool include_disabled = false;
};

enum class ObserverId : std::uint32_t {};

} // namespace weft
