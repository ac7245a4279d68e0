#pragma once

#include <weft/voxel/block_types.hpp>

namespace support {

inline weft::Result<weft::voxel::BlockTypes> parse_blocks(std::string_view text, std::string_view name) {
    return weft::voxel::BlockTypes::parse(std::as_bytes(std::span(text)), name);
}

} // namespace support
