#pragma once

#include "orders.hpp"

#include <weft/ecs/detail/change_feed.hpp>

#include <optional>

namespace weft::net::detail::replica {

/// Carries out orders in a client's world. It remembers what they said of resources and remote entities, and so can
/// put those right again after a system has changed them, or a restore has taken them back.
class Mirror {
public:
    explicit Mirror(const Schema& schema);

    void note(std::span<const std::byte> orders);
    /// Makes the world agree with all that was noted. Costs as much as what may differ.
    void impose(World& world);
    /// Makes the entities that are not remote exactly those that the orders list.
    void correct(World& world, std::span<const std::byte> orders);

private:
    struct Held {
        Slot slot = 0;
        OwnedValue value;
    };
    struct Truth {
        Entity entity;
        std::vector<Held> values;
        std::uint64_t rank = 0;
        std::uint64_t doubts = 0; ///< Bit N is for each slot that is N modulo 64.

        [[nodiscard]] Entity parent() const;
    };
    struct ResourceTruth {
        bool known = false;
        std::optional<OwnedValue> value;
    };

    void note_order(Order order, Entity entity, Slot slot, ByteReader& reader);
    [[nodiscard]] Held read_value(Slot slot, ByteReader& reader) const;
    void doubt(std::uint32_t index, std::uint64_t slots);
    void forget(Truth& truth);
    void find_differences(World& world);
    [[nodiscard]] bool mend(World& world, const Truth& truth);
    void write_values(World& world, const Truth& truth, std::uint64_t slots, bool remote);
    [[nodiscard]] bool attach(World& world, const Truth& truth);
    void order_children(World& world);
    void impose_resources(World& world) const;

    const Schema* schema_;
    weft::detail::ChangeFeed feed_;
    std::vector<bool> reserved_;
    std::vector<Truth> truths_; ///< By index. One that is predicted has only its rank.
    std::vector<ResourceTruth> resources_;
    std::vector<std::uint32_t> doubted_;
    std::vector<Entity> strays_; ///< Each goes, if it is remote and has no truth.
    std::vector<Entity> disordered_;
};

} // namespace weft::net::detail::replica
