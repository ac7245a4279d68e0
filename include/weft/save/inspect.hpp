#pragma once

// Looking into saves of either format with none of the game's code. Errors are those of loading.

#include <weft/core/result.hpp>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace weft {

struct NamedBytes {
    std::string_view name; ///< What errors call them.
    std::span<const std::byte> bytes;
};

/// Strict JSON, which loads as the save itself does.
[[nodiscard]] Result<std::string> save_to_json(const NamedBytes& save);

struct SaveDifference {
    std::string place; ///< Such as `entity 3v1 Inventory.items[2].count` or `resource Score`.
    std::string left;  ///< As JSON, and empty if that side lacks it.
    std::string right;
};

/// The innermost parts that differ, matching entities by handle and the rest by name.
[[nodiscard]] Result<std::vector<SaveDifference>> diff_saves(const NamedBytes& left, const NamedBytes& right);

} // namespace weft
