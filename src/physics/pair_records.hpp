#pragma once

// Lists of `PairRecord`, and the events that tell one list from the last.

#include "layout.hpp"

namespace weft::detail::physics {

/// What lists of records are sorted by. The pieces of one pair of colliders share it.
using PairKey = std::pair<std::uint64_t, std::uint64_t>;

[[nodiscard]] constexpr std::uint64_t key_of(Entity entity, std::uint16_t part) {
    return std::uint64_t{entity.index()} << 16U | part;
}
[[nodiscard]] constexpr PairKey key_of(const PairRecord& record) {
    return {key_of(record.a, record.part_a), key_of(record.b, record.part_b)};
}
[[nodiscard]] constexpr PairKey key_of(const Part& a, const Part& b) {
    return {key_of(a.entity, a.number), key_of(b.entity, b.number)};
}

[[nodiscard]] constexpr bool same_pair(const PairRecord& one, const PairRecord& other) {
    return one.b == other.b && one.a == other.a && one.part_a == other.part_a && one.part_b == other.part_b;
}

/// A record that names two parts. In a sorted list, `a` is the earlier.
[[nodiscard]] inline PairRecord record_for(const Part& a, const Part& b, std::uint16_t flags) {
    if (!a.events || !b.events) flags |= PairRecord::silent;
    return {.a = a.entity, .b = b.entity, .part_a = a.number, .part_b = b.number, .flags = flags};
}

[[nodiscard]] constexpr bool is_listed(const PairRecord& record) {
    return (record.flags & (PairRecord::touching | PairRecord::relayed)) == PairRecord::touching;
}

/// The place of the first record that does not come before `key`.
[[nodiscard]] std::size_t find_key(std::span<const PairRecord> records, PairKey key);

/// Takes the records of one pair of colliders off the front of a list that is not empty.
[[nodiscard]] inline std::span<const PairRecord> take_pair(std::span<const PairRecord>& records) {
    std::size_t count = 1;
    while (count < records.size() && same_pair(records[count], records[0])) ++count;
    return std::exchange(records, records.subspan(count)).first(count);
}

/// What the records of one pair come to, if any of them touches.
[[nodiscard]] std::optional<Contact> contact_of(std::span<const PairRecord> pair, bool trigger);

/// Adds what the solver found between bodies and characters to what the characters found, which is in order.
void relay(std::span<const PairRecord> bodies, std::vector<PairRecord>& characters);

class ContactEvents {
public:
    /// Replaces those that it holds.
    void find(std::span<const PairRecord> before, std::span<const PairRecord> after, bool trigger);
    void clear() {
        began_.clear();
        ended_.clear();
    }
    void send(World& world) const;

private:
    std::vector<Contact> began_;
    std::vector<Contact> ended_;
};

} // namespace weft::detail::physics
