#pragma once

#include <weft/save/container.hpp>

namespace weft::detail {

/// What `unpack_file` would set aside for the body, for a caller with a lower limit. Fails as `packed_kind` does.
[[nodiscard]] Result<std::uint64_t> unpacked_size(std::span<const std::byte> file, std::string_view name);

} // namespace weft::detail
