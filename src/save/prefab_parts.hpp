#pragma once

#include <weft/save/prefab.hpp>

#include <map>
#include <vector>

namespace weft::detail {

/// A prefab, flattened. A part keeps its place for good, because stand-ins for handles hold it. Misuse throws.
struct PrefabParts {
    static constexpr std::size_t max_parts = 65'536;

    struct Part {
        std::uint32_t parent = 0;           ///< Always an earlier part, but for the root.
        bool removed = false;               ///< Its descendants are then as good as removed too.
        std::vector<OwnedValue> components; ///< By name.
    };

    /// What a change is for.
    struct Target {
        std::uint32_t part = 0;
        const TypeInfo* component = nullptr;
    };

    std::vector<Part> parts{1};
    std::map<std::pair<std::uint32_t, std::string>, std::uint32_t> children;

    [[nodiscard]] static const PrefabParts& of(const Prefab& prefab) { return *prefab.parts_; }
    [[nodiscard]] static PrefabParts& edit(Prefab& prefab) { return prefab.own_parts(); }

    /// No entity has generation 0, so this is never taken for a real handle.
    [[nodiscard]] static Entity stand_in(std::uint32_t part) { return Entity::from_parts(part + 1, 0); }

    /// The error is the cause alone.
    [[nodiscard]] Result<std::uint32_t> find(std::string_view path) const;
    [[nodiscard]] Result<std::uint32_t> find_child(std::uint32_t parent, std::string_view name) const;
    /// The child of that name, made if need be.
    std::uint32_t child(std::uint32_t parent, std::string_view name);
    void remove_child(std::uint32_t parent, std::string_view name);
    /// Makes a part and all below it a copy of `other`.
    void graft(std::uint32_t part, const PrefabParts& other);

    /// The component of that type, made if need be.
    Value component(std::uint32_t part, const TypeInfo& type);
    /// Returns whether it was there.
    bool remove_component(std::uint32_t part, const TypeInfo& type);
    void apply(const Override& change);

    [[nodiscard]] std::vector<Target> targets_of(std::span<const Override> changes) const;
    /// `root` is an entity to fill in, or `Entity{}` for a new one.
    Entity instantiate(World& world, Entity root, std::span<const Override> changes,
                       std::span<const Target> targets) const;

private:
    [[nodiscard]] Target target_of(const Override& change, std::span<const Target> earlier) const;
    static void write(const Override& change, Value component);
    void make_room(std::size_t more) const;
};

} // namespace weft::detail
