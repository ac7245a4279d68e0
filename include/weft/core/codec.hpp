#pragma once

// The bytes of a reflected value, without names or padding, and the same on every platform:
//
//   bool                        one byte, 0 or 1
//   number, enum, Entity        its own size, little-endian
//   text                        a varint length, then the bytes
//   struct, array, Shared       each part in order
//   list, optional              a varint count, then each element
//   variant                     a varint alternative, then its value
//   map                         a varint count, then each key and its value

#include <weft/core/bytes.hpp>
#include <weft/core/hash.hpp>
#include <weft/core/value.hpp>

namespace weft {

/// How deep containers and structs may nest in decoded data.
inline constexpr std::size_t max_value_depth = 256;

/// Appends `count` values that lie side by side from `first`. Throws if the type is not reflected.
void encode(ConstValue first, ByteWriter& writer, std::size_t count = 1);

/// Overwrites `count` values that lie side by side from `first`. Bad data throws as `ByteReader` does.
void decode(Value first, ByteReader& reader, std::size_t count = 1);

/// Covers fields and never padding, with all NaNs alike. Throws if the type is not reflected.
[[nodiscard]] Hash hash_value(ConstValue first, std::size_t count = 1);

} // namespace weft
