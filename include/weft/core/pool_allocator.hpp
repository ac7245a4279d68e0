#pragma once

#include <weft/core/function_ref.hpp>

#include <cstddef>
#include <vector>

namespace weft {

/// Blocks of one size that never move, reused newest first. It grows by doubling, and gives memory back only when
/// it is destroyed. For one thread at a time. Under AddressSanitizer, touching a released block is reported.
class PoolAllocator {
public:
    /// Throws if `block_size` is 0 or `alignment` is not a power of two.
    explicit PoolAllocator(std::size_t block_size, std::size_t alignment = alignof(std::max_align_t));
    PoolAllocator(const PoolAllocator&) = delete;
    PoolAllocator& operator=(const PoolAllocator&) = delete;
    ~PoolAllocator();

    /// An uninitialised block. Amortised O(1).
    [[nodiscard]] std::byte* allocate();

    /// Throws, and changes nothing, if `block` is already released or did not come from this pool. A block that has
    /// since been handed out again cannot be told from its new owner's. O(log n), and never allocates.
    void release(const std::byte* block);

    /// Throws as `release` would, but releases nothing.
    void check(const std::byte* block) const;

    /// Visits each block in use.
    void for_each(FunctionRef<void(std::byte*)> visit) const;

    /// How many blocks are in use.
    [[nodiscard]] std::size_t size() const { return in_use_.size() - free_.size(); }
    [[nodiscard]] std::size_t capacity() const { return in_use_.size(); }

private:
    struct Chunk {
        std::byte* memory = nullptr;
        std::size_t first_index = 0;
        std::size_t blocks = 0;
    };
    struct Block {
        std::byte* memory = nullptr;
        std::size_t index = 0;
    };

    void grow();
    [[nodiscard]] Block find_in_use(const std::byte* block) const;

    std::size_t alignment_;
    std::size_t stride_;
    std::vector<Chunk> chunks_;
    // Kept outside the blocks, so that a write to a released one cannot corrupt the pool.
    std::vector<Block> free_;
    std::vector<bool> in_use_;
};

} // namespace weft
