#pragma once

#include <weft/physics/contacts.hpp>

namespace weft {

class World;

namespace detail::physics {

/// What one step finds wrong. A fault is reported at every step, and told to the game only at the first.
class Faults {
public:
    /// `cause` follows "physics leaves out entity 12v1: ". It must not change from step to step while the fault lasts.
    void report(Entity entity, std::string cause) { found_.push_back({entity, std::move(cause), true}); }
    /// The same for an entity of which the rest still works.
    void report_part(Entity entity, std::string cause) { found_.push_back({entity, std::move(cause), false}); }
    void clear() { found_.clear(); }

    /// Sends and logs those that are not in `known`, and makes that the list of all.
    void publish(World& world, std::vector<FaultRecord>& known);

private:
    struct Found {
        Entity entity;
        std::string cause;
        bool whole = true;
    };

    std::vector<Found> found_;
};

} // namespace detail::physics
} // namespace weft
