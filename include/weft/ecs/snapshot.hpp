#pragma once

#include <cstddef>
#include <utility>

namespace weft {

class World;

namespace detail {
struct WorldImage;
}

/// A world's whole value at one moment, for this process only. It never changes, is cheap to copy, shares unchanged
/// blocks with the snapshots taken before it, and may outlive its world or be restored on another thread.
class Snapshot {
public:
    /// That of an empty world.
    Snapshot() = default;
    Snapshot(const Snapshot& other);
    Snapshot(Snapshot&& other) noexcept : image_(std::exchange(other.image_, nullptr)) {}
    Snapshot& operator=(Snapshot other) noexcept {
        std::swap(image_, other.image_);
        return *this;
    }
    ~Snapshot();

    /// The memory that it holds. What components keep on the heap is estimated, and `Shared` data counts once.
    [[nodiscard]] std::size_t bytes() const { return bytes_apart_from({}); }
    /// The part of that which `other` does not hold too. O(blocks).
    [[nodiscard]] std::size_t bytes_apart_from(const Snapshot& other) const;

private:
    friend class World;

    explicit Snapshot(detail::WorldImage* image) : image_(image) {}

    detail::WorldImage* image_ = nullptr;
};

} // namespace weft
