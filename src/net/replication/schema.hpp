#pragma once

// A game's `Replication`, in the form that both ends work from.

#include <weft/core/hash.hpp>
#include <weft/core/value.hpp>
#include <weft/ecs/entity.hpp>
#include <weft/net/replication.hpp>

namespace weft::net::detail::replica {

using Bytes = std::vector<std::byte>;

/// One component or resource as it travels, which never changes once it is made.
struct Part {
    std::vector<std::uint64_t> words; ///< One for each leaf. On the server, a blob's is its hash.
    std::vector<std::shared_ptr<const Bytes>> blobs;
};
using PartPointer = std::shared_ptr<const Part>;

/// The least part of a value that is sent by itself.
struct Leaf {
    enum class Kind : std::uint8_t { Bool, Integer, Float, Handle, Blob };

    const TypeInfo* type = nullptr;
    std::size_t offset = 0;
    Kind kind = Kind::Blob;
    bool interpolated = false;
    double step = 0;      ///< Of a float that is quantised.
    std::size_t blob = 0; ///< A blob's place among the part's.
};

struct Layout {
    const TypeInfo* type = nullptr;
    std::vector<Leaf> leaves;
    Hash paths = 0; ///< Of those leaves.
    bool owner_only = false;
    bool interpolated = false;
    PartPointer rounded_default;
    PartPointer exact_default;
};

/// Where a child hangs. It travels as a component would.
struct Kinship {
    static constexpr const char* type_name = "weft::net::Kinship";

    Entity parent;
    std::uint64_t rank = 0; ///< Rises along the siblings, and mostly stays as it is when others come and go.
};

struct SharedEvent {
    const TypeInfo* type = nullptr;
    const TypeInfo* place = nullptr; ///< `Vec2` or `Entity`, if it does not go to everyone.
    std::size_t place_offset = 0;
};

/// A layout's place in the schema.
using Slot = std::uint32_t;
inline constexpr Slot kinship_slot = 0;
inline constexpr Slot disabled_slot = 1;

struct Schema {
    /// Throws for a rule about a type that is not replicated, or a system or message that the game does not have.
    Schema(const Replication& replication, Simulation& simulation);

    /// The components' types, by slot, with `Parent` for `Kinship`.
    [[nodiscard]] std::vector<const TypeInfo*> component_types() const;
    [[nodiscard]] std::uint32_t resource_count() const { return static_cast<Slot>(layouts.size()) - first_resource; }
    /// For the handshake, which refuses a client whose rules differ.
    [[nodiscard]] std::string model() const;
    /// To a length of 1, where the game says that they are directions.
    void shorten_directions(std::span<ActionValue> actions) const;

    std::vector<Layout> layouts; ///< The components, and then the resources.
    Slot first_resource = 0;
    std::vector<SharedEvent> events;
    std::vector<const TypeInfo*> messages;
    std::vector<const TypeInfo*> everywhere;
    std::vector<std::string> authority_systems; ///< The engine's included.
    std::uint64_t directions = 0;               ///< Bit N is for action N.
    float reach = 0;

private:
    using Use = Replication::Use;
    using Rules = std::span<const Replication::Rule>;

    static std::vector<const TypeInfo*> listed(Rules rules, Use use, std::vector<const TypeInfo*> types = {});
    void add_layout(Rules rules, const TypeInfo& type);
    void add_event(Rules rules, const TypeInfo& type);
    void check(Rules rules, Simulation& simulation) const;
    void list_authority_systems(const Replication& replication, Simulation& simulation);
};

[[nodiscard]] bool is_state(const TypeInfo& type);

} // namespace weft::net::detail::replica
