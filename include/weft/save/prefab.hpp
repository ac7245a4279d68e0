#pragma once

#include <weft/assets/asset_id.hpp>
#include <weft/core/result.hpp>
#include <weft/core/value.hpp>
#include <weft/ecs/entity.hpp>

#include <array>
#include <memory>

namespace weft {

class Assets;
class Commands;
class World;

namespace detail {
struct PrefabParts;
}

/// A change to one part of a prefab: a whole component, or one field of one. A component that the part lacks is added.
/// A part is named by its path from the root, such as "turret/barrel". The root's is "".
///
///     weft::Override(&Health::hp, 9)    weft::Override("turret", &Gun::rate, 2.0F)    weft::Override("turret", Gun{})
class Override {
public:
    template <class Component, class Member>
    Override(Member Component::* field, const std::type_identity_t<Member>& value) : Override({}, field, value) {}

    template <class Component, class Member>
    Override(std::string_view part, Member Component::* field, const std::type_identity_t<Member>& value)
        : part_(part), component_(&type_of<Component>()), value_(value_of(value)) {
        const Component& probed = detail::probe<Component>.probed;
        offset_ = static_cast<std::size_t>(detail::bytes_of(probed.*field) - detail::bytes_of(probed));
    }

    template <class Component>
    Override(std::string_view part, const Component& component) : Override(part, value_of(component)) {}

    /// A component whose type is known only at run time.
    Override(std::string_view part, ConstValue component)
        : part_(part), component_(&component.type()), value_(component) {}

private:
    friend struct detail::PrefabParts;

    std::string part_;
    const TypeInfo* component_;
    OwnedValue value_;
    std::size_t offset_ = 0;
};

/// An entity and its descendants, to be spawned many times. Copies are cheap and independent, so a prefab that is based
/// on another starts as a copy of it. Components must be reflected or trivially copyable. Naming a part that is not
/// there throws, and suggests the nearest.
///
/// Wherever it takes `changes`, each is an `Override` or a component for the root, and later ones win.
class Prefab {
public:
    /// One entity with no components.
    Prefab();

    template <class... Changes>
    Prefab& set(const Changes&... changes) {
        return set_each(std::array<Override, sizeof...(Changes)>{as_override(changes)...});
    }
    Prefab& set_each(std::span<const Override> changes);

    template <class Component>
    Prefab& remove(std::string_view part = {}) {
        return remove(type_of<Component>(), part);
    }
    Prefab& remove(const TypeInfo& component, std::string_view part = {});

    /// Adds a copy of `child` as the last child of its parent, or in the place of the part that has this path.
    /// Throws if the whole would have more than 65,536 parts.
    Prefab& set_child(std::string_view path, const Prefab& child);
    /// References to it and its descendants become `Entity{}`.
    Prefab& remove_child(std::string_view path);

    /// A stand-in to store in this prefab's components. In each instance it becomes the handle of that part.
    [[nodiscard]] Entity part(std::string_view path) const;

    /// Null if the part has none. Valid until this prefab is changed.
    template <class Component>
    [[nodiscard]] const Component* try_get(std::string_view part = {}) const {
        return reinterpret_cast<const Component*>(find(type_of<Component>(), part));
    }

    /// Returns the root. Observers run once every part is there, with its overrides, references and parent.
    /// O(components), and safe on several threads at once.
    template <class... Changes>
    Entity spawn(World& world, const Changes&... changes) const {
        return spawn_with(world, std::array<Override, sizeof...(Changes)>{as_override(changes)...});
    }
    Entity spawn_with(World& world, std::span<const Override> changes) const;

    /// The root's handle can be used at once, and all of it comes alive when the commands are applied.
    template <class... Changes>
    Entity spawn(const Commands& commands, const Changes&... changes) const {
        return spawn_with(commands, std::array<Override, sizeof...(Changes)>{as_override(changes)...});
    }
    Entity spawn_with(const Commands& commands, std::span<const Override> changes) const;

private:
    friend struct detail::PrefabParts;

    template <class Change>
    static Override as_override(const Change& change) {
        if constexpr (std::is_same_v<Change, Override>)
            return change;
        else
            return {std::string_view(), change};
    }

    [[nodiscard]] const std::byte* find(const TypeInfo& component, std::string_view part) const;
    [[nodiscard]] detail::PrefabParts& own_parts();

    std::shared_ptr<detail::PrefabParts> parts_;
};

/// Reads prefab files through `Assets`, each once. Copies share what was read. Safe on any thread.
class Prefabs {
public:
    explicit Prefabs(const Assets& assets);

    /// Blocks the first time, and costs a look-up after that. The error names the file, the line and the cause, and
    /// suggests the nearest to an unknown prefab, component, field, enum value or part.
    [[nodiscard]] Result<Prefab> get(AssetId file) const;

    /// Gives a name to one that was made in code, so that files can be based on it. Throws if the name is in use.
    void add(AssetId name, const Prefab& prefab);

    /// `get` and then `Prefab::spawn`, into a `World` or `Commands`. Throws what `get` would return.
    template <class Target, class... Changes>
    Entity spawn(Target& target, AssetId file, const Changes&... changes) const {
        return get(file).value().spawn(target, changes...);
    }

private:
    struct State;
    std::shared_ptr<State> state_;
};

} // namespace weft
