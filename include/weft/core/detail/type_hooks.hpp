#pragma once

// What an engine type's `describe_to` may add to what `Describe` offers.

#include <weft/core/detail/type_descriptor.hpp>

namespace weft::detail {

/// Makes a struct all or nothing. A load that cannot place some part of it fails, and so does a load, a message or an
/// edit after which `check` throws.
void describe_check(TypeBuilder& builder, void (*check)(const std::byte* self));

/// What a type that converts to text keeps on the heap, for `heap_bytes`.
void describe_heap_bytes(TypeBuilder& builder, std::size_t (*bytes)(const std::byte* self));

} // namespace weft::detail
