#pragma once

#include <weft/save/detail/json_tree.hpp>

#include <weft/save/schema.hpp>

namespace weft::detail {

/// Replaces the contents of `tree` by one value that was encoded under `schema`. Throws as `ByteReader` does.
JsonNode unpack_value(const Schema& schema, std::uint32_t type, ByteReader& reader, JsonTree& tree);

/// Whether `decode` reads what was stored as this type just as placing it by name would.
[[nodiscard]] bool is_unchanged(const Schema& schema, std::uint32_t stored, const TypeInfo& type);

} // namespace weft::detail
