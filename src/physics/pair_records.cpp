#include "pair_records.hpp"

#include <weft/ecs/world.hpp>

namespace weft::detail::physics {
namespace {

bool is_told(std::span<const PairRecord> pair) {
    constexpr unsigned looked_at = PairRecord::touching | PairRecord::silent | PairRecord::relayed;
    return std::ranges::any_of(pair,
                               [](const PairRecord& each) { return (each.flags & looked_at) == PairRecord::touching; });
}

/// Sorts them, and keeps the first of any that repeat.
void put_in_order(std::vector<PairRecord>& records) {
    for (std::size_t index = 0; index < records.size(); ++index)
        records[index].piece = static_cast<std::uint32_t>(index);
    std::ranges::sort(records, {}, [](const PairRecord& each) { return std::pair(key_of(each), each.piece); });
    const auto repeats = std::ranges::unique(records, {}, [](const PairRecord& each) { return key_of(each); });
    records.erase(repeats.begin(), repeats.end());
    for (PairRecord& record : records) record.piece = 0;
}

} // namespace

std::size_t find_key(std::span<const PairRecord> records, PairKey key) {
    const auto found =
        std::ranges::partition_point(records, [&](const PairRecord& each) { return key_of(each) < key; });
    return static_cast<std::size_t>(found - records.begin());
}

std::optional<Contact> contact_of(std::span<const PairRecord> pair, bool trigger) {
    const PairRecord* chief = nullptr;
    float impulse = 0;
    for (const PairRecord& record : pair) {
        if (!is_listed(record)) continue;
        impulse += record.impulse;
        if (chief == nullptr || std::pair(record.impulse, record.depth) > std::pair(chief->impulse, chief->depth))
            chief = &record;
    }
    if (chief == nullptr) return {};
    return Contact{chief->a,      chief->b,     chief->part_a, chief->part_b, chief->point,
                   chief->normal, chief->depth, impulse,       trigger};
}

void relay(std::span<const PairRecord> bodies, std::vector<PairRecord>& characters) {
    constexpr unsigned wanted = PairRecord::touching | PairRecord::relayed;
    const std::size_t own = characters.size();
    for (const PairRecord& record : bodies) {
        if ((record.flags & wanted) != wanted) continue;
        const std::size_t place = find_key(std::span(characters).first(own), key_of(record));
        if (place < own && same_pair(characters[place], record))
            characters[place].impulse += record.impulse;
        else
            characters.emplace_back(record).flags ^= PairRecord::relayed;
    }
    if (characters.size() > own) put_in_order(characters);
}

void ContactEvents::find(std::span<const PairRecord> before, std::span<const PairRecord> after, bool trigger) {
    clear();
    while (true) {
        // Most pairs go on touching, and their first records show it.
        while (!before.empty() && !after.empty() && same_pair(before[0], after[0]) &&
               before[0].flags == PairRecord::touching && after[0].flags == PairRecord::touching) {
            static_cast<void>(take_pair(before));
            static_cast<void>(take_pair(after));
        }
        if (before.empty() && after.empty()) return;
        const bool was_there = after.empty() || (!before.empty() && key_of(before[0]) <= key_of(after[0]));
        const bool is_there = before.empty() || (!after.empty() && key_of(after[0]) <= key_of(before[0]));
        const auto old_pair = was_there ? take_pair(before) : std::span<const PairRecord>();
        const auto new_pair = is_there ? take_pair(after) : std::span<const PairRecord>();
        const bool was_told = is_told(old_pair);
        const bool is_now = is_told(new_pair);
        // An index may have passed to another entity.
        if (was_told && is_now && same_pair(old_pair[0], new_pair[0])) continue;
        if (was_told) ended_.push_back(*contact_of(old_pair, trigger));
        if (is_now) began_.push_back(*contact_of(new_pair, trigger));
    }
}

void ContactEvents::send(World& world) const {
    for (const Contact& contact : ended_) world.send(ContactEnded{contact});
    for (const Contact& contact : began_) world.send(ContactBegan{contact});
}

} // namespace weft::detail::physics
