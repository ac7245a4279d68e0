#include "image.hpp"

#include <weft/core/codec.hpp>

#include <array>
#include <bit>
#include <mutex>

namespace weft::detail {

/// Recycles one column's blocks. Snapshots may be dropped on any thread, so one lock covers a whole image's worth of
/// counting, which is far cheaper than an atomic count in each block.
class BlockPool {
public:
    explicit BlockPool(const TypeInfo& type) : type_(&type), alignment_(std::max<std::size_t>(type.alignment, 64)) {}
    BlockPool(const BlockPool&) = delete;
    BlockPool& operator=(const BlockPool&) = delete;
    ~BlockPool() {
        for (const std::vector<Block*>& blocks : spare_)
            for (Block* block : blocks) free_block(block);
    }

    [[nodiscard]] std::unique_lock<std::mutex> lock() { return std::unique_lock(mutex_); }

    Block* copy(const std::byte* values, std::uint32_t rows) {
        Block* block = take(rows);
        try {
            copy_values(*type_, block->data, values, rows);
        } catch (...) {
            free_block(block);
            throw;
        }
        block->holders = 1;
        block->rows = rows;
        block->bytes = size_for(rows);
        return block;
    }

    /// Keeps enough spare blocks for two images of `image_blocks`.
    void release(Block* block, std::size_t image_blocks) {
        if (--block->holders > 0) return;
        destroy_values(*type_, block->data, block->rows);
        std::vector<Block*>& spare = spare_[size_class(block->rows)];
        if (spare.size() < 2 * image_blocks)
            spare.push_back(block);
        else
            free_block(block);
    }

private:
    static std::size_t size_class(std::uint32_t rows) { return static_cast<std::size_t>(std::bit_width(rows - 1)); }

    [[nodiscard]] std::size_t size_for(std::uint32_t rows) const {
        return alignment_ + (type_->size << size_class(rows));
    }

    Block* take(std::uint32_t rows) {
        static_assert(sizeof(Block) <= 64);
        std::vector<Block*>& spare = spare_[size_class(rows)];
        if (spare.empty()) {
            auto* memory = static_cast<std::byte*>(::operator new(size_for(rows), std::align_val_t{alignment_}));
            return ::new (memory) Block{.data = memory + alignment_};
        }
        Block* block = spare.back();
        spare.pop_back();
        return block;
    }

    void free_block(Block* block) const { ::operator delete(block, std::align_val_t{alignment_}); }

    const TypeInfo* type_;
    std::size_t alignment_;
    std::mutex mutex_;
    std::array<std::vector<Block*>, block_shift + 1> spare_; ///< By the power of two of rows that they have room for.
};

ColumnImage::ColumnImage(const Column& column, std::uint32_t rows, const ColumnImage* earlier,
                         FunctionRef<bool(std::uint32_t)> unchanged)
    : type_(column.type), pool_(earlier != nullptr ? earlier->pool_ : std::make_shared<BlockPool>(*type_)) {
    if (column.stride == 0) return;
    blocks_.reserve(blocks_in(rows));
    try {
        const auto lock = pool_->lock();
        for (std::uint32_t index = 0; index < blocks_in(rows); ++index) {
            if (earlier != nullptr && unchanged(index))
                ++blocks_.emplace_back(earlier->blocks_[index])->holders;
            else
                blocks_.push_back(pool_->copy(column.at(index << block_shift), rows_in_block(index, rows)));
        }
    } catch (...) {
        release_blocks();
        throw;
    }
}

ColumnImage::~ColumnImage() {
    release_blocks();
}

void ColumnImage::release_blocks() {
    // An old image has left the cache, and this way its blocks come back together.
    for (const Block* block : blocks_) __builtin_prefetch(block, 1);
    const auto lock = pool_->lock();
    // Last first, so that the next image takes them in the same order and its copies stream through memory.
    for (std::size_t index = blocks_.size(); index-- > 0;) pool_->release(blocks_[index], blocks_.size());
}

std::size_t ColumnImage::bytes_apart_from(const ColumnImage* other, FunctionRef<bool(const std::byte*)> counts) const {
    if (other == this) return 0;
    std::size_t bytes = sizeof(*this) + blocks_.size() * sizeof(Block*);
    for (std::size_t index = 0; index < blocks_.size(); ++index) {
        const Block* block = blocks_[index];
        if (other == nullptr || other->block(index) != block)
            bytes += block->bytes + heap_bytes({*type_, block->data}, block->rows, counts);
    }
    return bytes;
}

} // namespace weft::detail
