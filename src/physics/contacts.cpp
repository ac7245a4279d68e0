#include <weft/physics/contacts.hpp>

#include "pair_records.hpp"

namespace weft {

using detail::PairRecord;
using namespace detail::physics;

detail::PhysicsMemory& detail::memory_of(Contacts& contacts) {
    return contacts.memory_;
}

void Contacts::describe(Describe<Contacts>& type) {
    type.field("memory", &Contacts::memory_);
}

void Contacts::each(FunctionRef<void(const Contact&)> visit) const {
    for (const auto* list : {&memory_.bodies, &memory_.characters, &memory_.triggers})
        for (std::span<const PairRecord> records = **list; !records.empty();)
            if (const auto contact = contact_of(take_pair(records), list == &memory_.triggers)) visit(*contact);
}

std::vector<Contact> Contacts::of(Entity entity) const {
    std::vector<Contact> found;
    each([&](const Contact& contact) {
        if (const auto own = contact.seen_by(entity)) found.push_back(*own);
    });
    return found;
}

bool Contacts::touching(Entity one, Entity other) const {
    if (other.index() < one.index()) std::swap(one, other);
    for (const auto* list : {&memory_.bodies, &memory_.characters, &memory_.triggers}) {
        const std::span<const PairRecord> records = **list;
        for (const PairRecord& record : records.subspan(find_key(records, {key_of(one, 0), 0}))) {
            if (record.a != one) break;
            if (record.b == other && is_listed(record)) return true;
        }
    }
    return false;
}

} // namespace weft
