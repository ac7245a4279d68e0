#pragma once

// Between a component or resource and the `Part` that travels for it.

#include "bits.hpp"
#include "schema.hpp"

#include <weft/core/hash.hpp>

namespace weft::net::detail::replica {

/// An owner is sent exact values, since it goes on from them as the server does.
enum class Precision : std::uint8_t { Rounded, Exact };

/// The most that one field which is no number may take, encoded.
inline constexpr std::size_t max_blob_bytes = std::size_t{64} << 20U;

/// Gives `before` itself if nothing has changed, and otherwise shares what it can with it. `before` may be null.
[[nodiscard]] PartPointer capture(const Layout& layout, ConstValue value, Precision precision,
                                  const PartPointer& before);
/// The way back, with the sender's handles. Throws for a damaged blob.
[[nodiscard]] OwnedValue value_from(const Layout& layout, const Part& part, Precision precision);

/// These two pass over the fields that are left out.
void copy_leaves(const Layout& layout, Value to, ConstValue from);
[[nodiscard]] Hash hash_leaves(const Layout& layout, ConstValue value);
/// Takes `value` a part of the way to `next`.
void interpolate(const Layout& layout, Value value, ConstValue next, double part);

/// Only the leaves that differ. A null `base` stands for the type's default value.
void write_part(BitWriter& writer, const Layout& layout, Precision precision, const Part* base, const Part& part);
[[nodiscard]] PartPointer read_part(BitReader& reader, const Layout& layout, Precision precision, const Part* base);

} // namespace weft::net::detail::replica
