#include <weft/core/pool_allocator.hpp>

#include "raw_memory.hpp"

#include <algorithm>
#include <new>

namespace weft {

PoolAllocator::PoolAllocator(std::size_t block_size, std::size_t alignment)
    : alignment_(alignment), stride_(block_size + detail::padding_after(block_size, alignment)) {
    if (block_size == 0) throw Error("a PoolAllocator needs blocks of at least 1 byte");
    detail::check_request("a PoolAllocator", block_size, alignment);
}

PoolAllocator::~PoolAllocator() {
    for (const Chunk& chunk : chunks_) ::operator delete(chunk.memory, std::align_val_t{alignment_});
}

std::byte* PoolAllocator::allocate() {
    if (free_.empty()) grow();
    const Block block = free_.back();
    free_.pop_back();
    in_use_[block.index] = true;
    detail::allow({block.memory, stride_});
    return block.memory;
}

void PoolAllocator::release(const std::byte* block) {
    const Block found = find_in_use(block);
    in_use_[found.index] = false;
    free_.push_back(found);
    detail::forbid({found.memory, stride_});
}

void PoolAllocator::check(const std::byte* block) const {
    static_cast<void>(find_in_use(block));
}

void PoolAllocator::for_each(FunctionRef<void(std::byte*)> visit) const {
    // A copy, since `visit` may make the pool grow.
    for (const Chunk& chunk : std::vector(chunks_))
        for (std::size_t block = 0; block < chunk.blocks; ++block)
            if (in_use_[chunk.first_index + block]) visit(chunk.memory + block * stride_);
}

void PoolAllocator::grow() {
    constexpr std::size_t first_chunk_size = 4096;
    const std::size_t first_index = capacity();
    const std::size_t blocks = std::max({first_index, first_chunk_size / stride_, std::size_t{1}});
    // Whatever can throw comes before any change.
    chunks_.reserve(chunks_.size() + 1);
    free_.reserve(first_index + blocks);
    in_use_.reserve(first_index + blocks);
    auto* memory = static_cast<std::byte*>(::operator new(blocks * stride_, std::align_val_t{alignment_}));

    detail::forbid({memory, blocks * stride_});
    chunks_.push_back({memory, first_index, blocks});
    in_use_.resize(first_index + blocks);
    for (std::size_t block = blocks; block-- > 0;) free_.push_back({memory + block * stride_, first_index + block});
}

PoolAllocator::Block PoolAllocator::find_in_use(const std::byte* block) const {
    // The newest chunk holds half of all blocks.
    for (std::size_t newer = chunks_.size(); newer > 0; --newer) {
        const Chunk& chunk = chunks_[newer - 1];
        const std::size_t offset = std::bit_cast<std::uintptr_t>(block) - std::bit_cast<std::uintptr_t>(chunk.memory);
        if (offset >= chunk.blocks * stride_) continue;
        if (offset % stride_ != 0)
            throw Error(concat("a pool was given back a pointer ", offset % stride_, " bytes into one of its blocks"));
        const std::size_t index = chunk.first_index + offset / stride_;
        if (!in_use_[index]) throw Error("a pool was given back a block that is already released");
        return {chunk.memory + offset, index};
    }
    throw Error("a pool was given back a pointer that did not come from it");
}

} // namespace weft
