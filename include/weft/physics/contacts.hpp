#pragma once

#include <weft/core/function_ref.hpp>
#include <weft/core/shared.hpp>
#include <weft/physics/detail/memory.hpp>

#include <optional>
#include <string>

namespace weft {

/// Two colliders that touch, or that overlap if one is a trigger. A chain or a grid of tiles counts as one collider.
struct Contact {
    static constexpr const char* type_name = "weft::Contact";

    Entity a; ///< The one with the lower index, unless `seen_by` has turned them round.
    Entity b;
    int part_a = 0; ///< Which of the entity's colliders, as `Compound` numbers them.
    int part_b = 0;
    Vec2 point;
    Vec2 normal;       ///< From `a` to `b`.
    float depth = 0;   ///< How far they overlap. Solids that are just about to meet have a little less than 0.
    float impulse = 0; ///< With which they pushed each other apart in the step. 0 for a trigger.
    bool trigger = false;

    /// The same contact with `entity` as its `a`, if that is one of the two.
    [[nodiscard]] constexpr std::optional<Contact> seen_by(Entity entity) const {
        if (entity == a) return *this;
        if (entity != b) return {};
        return Contact{b, a, part_b, part_a, point, -normal, depth, impulse, trigger};
    }

    /// The same with one that matches a query as its `a`.
    template <class Query>
        requires requires(const Query& query) { query.contains(Entity{}); }
    [[nodiscard]] std::optional<Contact> seen_by(const Query& query) const {
        if (query.contains(a)) return *this;
        return query.contains(b) ? seen_by(b) : std::nullopt;
    }
};

// A step sends these events for solid bodies, then for characters, and then for triggers. Within each, they are in
// order of `a`'s index and part, and then `b`'s.

struct ContactBegan {
    static constexpr const char* type_name = "weft::ContactBegan";

    Contact contact;
};

/// Holds the contact as it last was. Either entity may be dead by now.
struct ContactEnded {
    static constexpr const char* type_name = "weft::ContactEnded";

    Contact contact;
};

/// An entity that physics cannot use, and leaves alone until it is mended. It is sent once, and logged as an error.
struct PhysicsFault {
    static constexpr const char* type_name = "weft::PhysicsFault";

    Entity entity;
    std::string message;
};

/// Everything that touched in the last step: a resource of the simulation.
class Contacts {
public:
    static constexpr const char* type_name = "weft::Contacts";

    /// In the order of the events. O(contacts).
    void each(FunctionRef<void(const Contact& contact)> visit) const;
    /// Those of one entity, which is the `a` of each. O(contacts).
    [[nodiscard]] std::vector<Contact> of(Entity entity) const;
    /// O(log contacts).
    [[nodiscard]] bool touching(Entity one, Entity other) const;

    static void describe(Describe<Contacts>& type);

private:
    friend detail::PhysicsMemory& detail::memory_of(Contacts& contacts);

    detail::PhysicsMemory memory_;
};

} // namespace weft
