#include "column_cache.hpp"

#include "land_limits.hpp"

#include <weft/core/text.hpp>

namespace weft::voxel::detail {

std::size_t ColumnCache::KeyHash::operator()(const Key& key) const {
    const Hash hash = hash_combine(key.terrain.seed, static_cast<std::uint32_t>(key.column.x));
    return hash_combine(hash, static_cast<std::uint32_t>(key.column.y));
}

ColumnCache::ColumnCache(Generator generator, std::size_t spare_columns)
    : generator_(std::move(generator)), spare_columns_(spare_columns) {
    if (!generator_) throw Error("a world of blocks needs a generator, such as natural_land or flat_land");
}

const Shared<Chunk>& ColumnCache::chunk(const Terrain& terrain, IVec3 place) {
    // Each thread holds on to the last two by two columns that it used, which it then reads without a lock.
    thread_local std::array<std::shared_ptr<const Slot>, 4> recent;
    const int corner = (place.x & 1) + (place.z & 1) * 2;
    std::shared_ptr<const Slot>& slot = recent[static_cast<std::size_t>(corner)];
    const Key key{terrain, {place.x, place.z}};
    if (slot == nullptr || slot->owner != identity_ || slot->key != key) slot = made_column(key);
    return slot->chunks[static_cast<std::size_t>(place.y)];
}

const std::shared_ptr<ColumnCache::Slot>* ColumnCache::touch(const Key& key) {
    const auto found = by_key_.find(key);
    if (found == by_key_.end()) return nullptr;
    by_use_.splice(by_use_.begin(), by_use_, found->second);
    return &*found->second;
}

std::shared_ptr<ColumnCache::Slot> ColumnCache::add(const Key& key) {
    auto slot = std::make_shared<Slot>();
    slot->key = key;
    slot->owner = identity_;
    by_use_.push_front(slot);
    by_key_.emplace(key, by_use_.begin());
    while (by_use_.size() > kept_columns_ && by_use_.size() - kept_columns_ > spare_columns_) {
        by_key_.erase(by_use_.back()->key);
        by_use_.pop_back();
    }
    return slot;
}

std::shared_ptr<const ColumnCache::Slot> ColumnCache::made_column(const Key& key) {
    std::unique_lock lock(mutex_);
    const std::shared_ptr<Slot>* present = touch(key);
    const std::shared_ptr<Slot> slot = present != nullptr ? *present : add(key);
    lock.unlock();

    const std::scoped_lock making(slot->making);
    if (slot->made) return slot;
    // A game can write the resource directly.
    check_land_settings(key.terrain);
    std::vector<Chunk> chunks = generator_(key.terrain, key.column);
    if (std::ssize(chunks) != key.terrain.height / chunk_side)
        throw Error(concat("the generator made ", chunks.size(), " chunks for column (", key.column.x, ", ",
                           key.column.y, "), and a height of ", key.terrain.height, " needs ",
                           key.terrain.height / chunk_side));
    slot->chunks.assign(std::make_move_iterator(chunks.begin()), std::make_move_iterator(chunks.end()));
    slot->made = true;
    ++columns_made_;
    return slot;
}

void ColumnCache::keep(const Terrain& terrain, std::span<const IVec2> columns, std::size_t most,
                       std::vector<IVec2>& to_make) {
    const std::scoped_lock lock(mutex_);
    kept_columns_ = columns.size();
    const std::size_t first = to_make.size();
    for (const IVec2 column : columns)
        if (touch({terrain, column}) == nullptr && to_make.size() - first < most) to_make.push_back(column);
    for (const IVec2 column : std::span(to_make).subspan(first)) add({terrain, column});
}

LandStats ColumnCache::stats() const {
    LandStats stats{.columns_made = columns_made_};
    const std::scoped_lock lock(mutex_);
    for (const std::shared_ptr<Slot>& slot : by_use_) {
        if (!slot->made) continue;
        ++stats.columns;
        for (const Shared<Chunk>& made : slot->chunks) stats.bytes += made->bytes();
    }
    return stats;
}

} // namespace weft::voxel::detail
