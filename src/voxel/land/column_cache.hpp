#pragma once

#include <weft/voxel/voxels.hpp>

#include <atomic>
#include <list>
#include <mutex>
#include <unordered_map>

namespace weft::voxel::detail {

/// What a generator has made lately, for any terrain. Safe on any thread.
class ColumnCache {
public:
    ColumnCache(Generator generator, std::size_t spare_columns);

    /// Makes its column if need be, or waits for the thread that is doing so. The place must be in the world. The
    /// reference ends at this thread's next call on any cache.
    [[nodiscard]] const Shared<Chunk>& chunk(const Terrain& terrain, IVec3 place);

    /// Makes room for these columns, in place of those last kept, and marks them as used. Appends to `to_make` the
    /// first `most` that are missing, which then count as present.
    void keep(const Terrain& terrain, std::span<const IVec2> columns, std::size_t most, std::vector<IVec2>& to_make);

    [[nodiscard]] LandStats stats() const;

private:
    struct Key {
        Terrain terrain;
        IVec2 column;

        friend bool operator==(const Key&, const Key&) = default;
    };
    struct KeyHash {
        std::size_t operator()(const Key& key) const;
    };

    struct Slot {
        Key key;
        std::shared_ptr<const char> owner;
        std::mutex making; ///< Held only while the generator runs, so no thread waits for a job that is still queued.
        std::atomic<bool> made = false;
        std::vector<Shared<Chunk>> chunks;
    };
    using Slots = std::list<std::shared_ptr<Slot>>;

    // These two need the mutex.
    [[nodiscard]] const std::shared_ptr<Slot>* touch(const Key& key);
    std::shared_ptr<Slot> add(const Key& key);

    [[nodiscard]] std::shared_ptr<const Slot> made_column(const Key& key);

    Generator generator_;
    std::size_t spare_columns_;
    /// Stands for this cache in slots that outlive it, when another may have its address.
    std::shared_ptr<const char> identity_ = std::make_shared<const char>();
    std::atomic<std::uint64_t> columns_made_ = 0;

    mutable std::mutex mutex_;
    std::size_t kept_columns_ = 0;
    Slots by_use_; ///< The latest first.
    std::unordered_map<Key, Slots::iterator, KeyHash> by_key_;
};

} // namespace weft::voxel::detail
