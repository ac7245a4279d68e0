#pragma once

// How the server's state enters a client's simulation: as a message in the tick's input, under the client's handles.

#include "schema.hpp"

#include <weft/core/bytes.hpp>

#include <unordered_map>

namespace weft::net::detail::replica {

/// Each is a byte, an entity's bits and a slot, and `Set` has an encoded value too. A resource has no entity.
enum class Order : std::uint8_t {
    Reserve, ///< The entity's index is kept for the server's entities from now on.
    Show,
    Set,
    Remove,
    Destroy,
    Reset, ///< Nothing that was shown before counts.
};

struct ServerState {
    static constexpr const char* type_name = "weft::net::ServerState";

    Bytes remote;          ///< Orders for resources and for entities that are not predicted, as the tick begins.
    Bytes predicted;       ///< A `Show` and its `Set`s for each that is, as the tick ends.
    bool corrects = false; ///< Whether `predicted` counts.
    Bytes events;          ///< For the view: each type's place, and then its value.
};

void write_order(ByteWriter& writer, Order order, Entity entity = {}, Slot slot = 0);
void write_order(ByteWriter& writer, Entity entity, Slot slot, ConstValue value);

/// Gives each of the server's entities one handle for good, whether it has arrived or not. So a reference comes alive
/// as its entity arrives, or returns to the area, and is never that of another.
class Handles {
public:
    /// It writes a `Reserve` for each index that it takes.
    Handles(const World& world, ByteWriter& orders) : world_(&world), orders_(&orders) {}

    /// Throws past `max_known_entities`.
    [[nodiscard]] Entity local(Entity on_server);
    /// None for an entity of the client's own making.
    [[nodiscard]] Entity on_server(Entity local) const;
    void make_local(Value value);

private:
    const World* world_;
    ByteWriter* orders_;
    std::unordered_map<Entity, std::uint32_t> indices_; ///< By the first handle of each run of generations.
    std::vector<Entity> firsts_;
};

} // namespace weft::net::detail::replica
