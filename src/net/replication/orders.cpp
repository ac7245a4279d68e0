#include "orders.hpp"

#include "archive.hpp"

#include <weft/core/codec.hpp>
#include <weft/core/text.hpp>
#include <weft/ecs/detail/tables.hpp>

namespace weft::net::detail::replica {
namespace {

/// A client's system may destroy one of the server's entities and spawn into its index, within a tick. The
/// generations that this uses up lie in the gaps.
constexpr std::uint32_t generation_stride = 8;
constexpr std::uint32_t generations_in_run = (weft::detail::max_generation + 1) / generation_stride;

} // namespace

void write_order(ByteWriter& writer, Order order, Entity entity, Slot slot) {
    writer.write(static_cast<std::uint8_t>(order));
    writer.write(entity.bits());
    writer.write(slot);
}

void write_order(ByteWriter& writer, Entity entity, Slot slot, ConstValue value) {
    write_order(writer, Order::Set, entity, slot);
    encode(value, writer);
}

Entity Handles::local(Entity on_server) {
    if (on_server.generation() == 0 || on_server.role() != Role::Simulation) return {};
    const std::uint32_t place = on_server.generation() % generations_in_run;
    const Entity first = Entity::from_parts(on_server.index(), on_server.generation() - place + 1);
    auto found = indices_.find(first);
    if (found == indices_.end()) {
        if (indices_.size() == max_known_entities)
            throw Error(concat("it has told of more than ", max_known_entities, " entities"));
        const std::uint32_t index =
            std::max(static_cast<std::uint32_t>(firsts_.size()), weft::detail::indices_used(*world_));
        firsts_.resize(index + std::size_t{1});
        firsts_[index] = first;
        found = indices_.emplace(first, index).first;
        write_order(*orders_, Order::Reserve, Entity::from_parts(index, 1));
    }
    return Entity::from_parts(found->second, place * generation_stride + 1);
}

Entity Handles::on_server(Entity local) const {
    if (local.index() >= firsts_.size() || !firsts_[local.index()] || local.role() != Role::Simulation ||
        local.generation() % generation_stride != 1)
        return {};
    const Entity first = firsts_[local.index()];
    return Entity::from_parts(first.index(), first.generation() - 1 + local.generation() / generation_stride);
}

void Handles::make_local(Value value) {
    remap_entities(value, [&](std::uint64_t bits) { return local(Entity::from_bits(bits)).bits(); });
}

} // namespace weft::net::detail::replica
