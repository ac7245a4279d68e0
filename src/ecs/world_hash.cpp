#include "image.hpp"
#include "world_data.hpp"

#include <weft/core/codec.hpp>

namespace weft {
namespace detail {
namespace {

/// Each block's hash is kept, so that only the blocks which may have changed are read.
Hash hash_column(const Table& table, Column& column) {
    bool changed = column.block_hashes.size() != blocks_in(table.count);
    column.block_hashes.resize(blocks_in(table.count));
    for (std::uint32_t block = 0; block < column.block_hashes.size(); ++block) {
        const std::uint32_t rows = rows_in_block(block, table.count);
        if (!table.touched(column, block, table.hashed) && rows == rows_in_block(block, table.hashed_rows)) continue;
        column.block_hashes[block] = hash_value({*column.type, column.at(block << block_shift)}, rows);
        changed = true;
    }
    if (changed) column.hash = hash_bytes(std::as_bytes(std::span(column.block_hashes)));
    return column.hash;
}

} // namespace
} // namespace detail

Hash World::hash() const {
    detail::WorldData& world = detail::data_of(*this);
    detail::require_value(world, "hash the world", true);
    const detail::Version now = detail::advance_version(world);
    Hash hash = hash_combine(0, world.next_index);
    for (const auto& table : world.ordered_tables) {
        if (table->count == 0) continue;
        hash = hash_combine(hash_combine(hash, table->key), table->count);
        for (detail::Column& column : table->columns)
            if (column.stride > 0) hash = hash_combine(hash, detail::hash_column(*table, column));
        table->hashed = now;
        table->hashed_rows = table->count;
    }
    return hash;
}

} // namespace weft
