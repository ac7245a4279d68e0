#pragma once

#include <weft/sim/edit.hpp>

namespace weft::detail {

/// The component or resource that holds the field.
[[nodiscard]] std::optional<ConstValue> read_whole(const World& world, const FieldRef& field);

} // namespace weft::detail
