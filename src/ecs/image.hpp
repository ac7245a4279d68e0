#pragma once

// What a snapshot is made of: copies of blocks of rows, shared between snapshots for as long as they do not change.

#include "table.hpp"
#include "tick_order.hpp"

#include <atomic>

namespace weft::detail {

class BlockPool;

/// Its values follow it in memory.
struct Block {
    std::uint32_t holders = 0; ///< Guarded by its pool's lock.
    std::uint32_t rows = 0;
    std::size_t bytes = 0;
    std::byte* data = nullptr;
};

class ColumnImage {
public:
    /// A copy of `column`. Its blocks are those of `earlier`, if given, wherever `unchanged` says so.
    ColumnImage(const Column& column, std::uint32_t rows, const ColumnImage* earlier,
                FunctionRef<bool(std::uint32_t block)> unchanged);
    ColumnImage(const ColumnImage&) = delete;
    ColumnImage& operator=(const ColumnImage&) = delete;
    ~ColumnImage();

    [[nodiscard]] const TypeInfo& type() const { return *type_; }
    /// Null past the end, and always for a tag.
    [[nodiscard]] const Block* block(std::size_t index) const {
        return index < blocks_.size() ? blocks_[index] : nullptr;
    }
    /// `counts` is as for `heap_bytes`.
    std::size_t bytes_apart_from(const ColumnImage* other, FunctionRef<bool(const std::byte*)> counts) const;

private:
    void release_blocks();

    const TypeInfo* type_;
    std::shared_ptr<BlockPool> pool_;
    std::vector<Block*> blocks_;
};

struct TableImage {
    TableKind kind = TableKind::Entities;
    Hash key = 0;
    std::uint32_t rows = 0;
    std::vector<std::shared_ptr<const ColumnImage>> columns;
};

struct WorldImage {
    std::atomic<std::size_t> holders = 1;
    std::uint32_t next_index = 0;
    TickOrder last_tick_order;
    std::vector<std::shared_ptr<const TableImage>> tables; ///< Those with rows, by kind and then key.
};

/// Throws unless the world can be taken as a value at this moment.
void require_value(const struct WorldData& world, std::string_view action, bool must_be_reflected);

} // namespace weft::detail
