#include <weft/core/arena.hpp>

#include "raw_memory.hpp"

#include <algorithm>

namespace weft {

Arena::~Arena() {
    for (const std::span<std::byte> chunk : chunks_) delete[] chunk.data();
}

std::span<std::byte> Arena::allocate(std::size_t size, std::size_t alignment) {
    constexpr std::size_t first_chunk_size = 16384;
    detail::check_request("an Arena", size, alignment);
    for (Position at = top_;; at = {at.chunk + 1, 0, at.size}) {
        if (at.chunk == chunks_.size()) {
            const std::size_t chunk_size = std::max({first_chunk_size, capacity(), size + alignment});
            chunks_.reserve(chunks_.size() + 1);
            detail::forbid(chunks_.emplace_back(new std::byte[chunk_size], chunk_size));
        }
        const std::span<std::byte> chunk = chunks_[at.chunk];
        const std::size_t start =
            at.offset + detail::padding_after(std::bit_cast<std::uintptr_t>(chunk.data()) + at.offset, alignment);
        if (start + size > chunk.size()) continue;
        top_ = {at.chunk, start + size, at.size + size};
        detail::allow(chunk.subspan(start, size));
        return chunk.subspan(start, size);
    }
}

Arena::Mark Arena::mark() {
    Mark mark;
    mark.arena_ = this;
    mark.serial_ = ++marks_made_;
    marks_.push_back({mark.serial_, top_});
    return mark;
}

void Arena::release(Mark mark) {
    if (mark.arena_ != this) throw Error("an Arena was given back a mark that did not come from it");
    const auto open = std::ranges::lower_bound(marks_, mark.serial_, {}, &OpenMark::serial);
    if (open == marks_.end() || open->serial != mark.serial_)
        throw Error("an Arena was given back a mark that is already released, by itself, an earlier mark or reset()");
    rewind(open->position);
    marks_.erase(open, marks_.end());
}

void Arena::reset() {
    rewind({});
    marks_.clear();
}

std::size_t Arena::capacity() const {
    std::size_t total = 0;
    for (const std::span<std::byte> chunk : chunks_) total += chunk.size();
    return total;
}

std::size_t Arena::array_size(std::size_t count, std::size_t each) {
    // On overflow, a size that `allocate` refuses.
    return count > detail::largest_allocation / each ? SIZE_MAX : count * each;
}

void Arena::rewind(Position position) {
    for (std::size_t chunk = position.chunk; chunk <= top_.chunk && chunk < chunks_.size(); ++chunk)
        detail::forbid(chunks_[chunk].subspan(chunk == position.chunk ? position.offset : 0));
    top_ = position;
}

} // namespace weft
