#pragma once

// Changes to a simulation from outside its rules, as an inspector makes them. Each is a message, so a replay holds it.

#include <weft/core/result.hpp>
#include <weft/core/value.hpp>
#include <weft/ecs/entity.hpp>

#include <optional>
#include <string>
#include <vector>

namespace weft {

class Simulation;
class World;

/// A component or a resource, or a part of one. It holds only names, so it outlasts a rewind or a change of code.
struct FieldRef {
    static constexpr const char* type_name = "weft::FieldRef";

    Entity entity;    ///< None, for a resource.
    std::string type; ///< The name of the component or resource.
    /// Each step is a field's name, an element's index, a variant's alternative by number, or a map's `key_step`.
    /// What an optional or a `Shared` holds is element "0". With no steps it is the whole.
    std::vector<std::string> path;

    friend bool operator==(const FieldRef&, const FieldRef&) = default;
};

/// For people: `12v3 Bag.items[2].count`.
[[nodiscard]] std::string to_string(const FieldRef& field);
/// The step that leads to a map's value for this key.
[[nodiscard]] std::string key_step(ConstValue key);
/// Nothing, if the world has no such thing now. Valid until the world changes.
[[nodiscard]] std::optional<ConstValue> read_field(const World& world, const FieldRef& field);
/// The same within a value.
[[nodiscard]] std::optional<ConstValue> find_part(ConstValue whole, std::span<const std::string> path);
[[nodiscard]] std::optional<Value> find_part(Value whole, std::span<const std::string> path);

enum class EditKind : std::uint8_t { Set, Add, Remove, Destroy };

/// A message that the `Simulation` reads itself, before the tick's first system. One that no longer fits the world, or
/// is damaged, is dropped with a warning.
///
///     messages.send(weft::Edit::set({player, "Health", {"current"}}, weft::value_of(100)));
struct Edit {
    static constexpr const char* type_name = "weft::Edit";

    EditKind kind = EditKind::Set;
    FieldRef field;
    std::string value_type;
    std::vector<std::byte> value; ///< As `encode` writes it.
    std::string text;             ///< The value for people who read a replay. It has no effect.

    /// Throws if the value is not reflected.
    [[nodiscard]] static Edit set(FieldRef field, ConstValue value);
    /// Gives the entity a component with its default value.
    [[nodiscard]] static Edit add(Entity entity, const TypeInfo& component);
    [[nodiscard]] static Edit remove(Entity entity, const TypeInfo& component);
    /// Its descendants go with it.
    [[nodiscard]] static Edit destroy(Entity entity);

    friend bool operator==(const Edit&, const Edit&) = default;
};

/// What `TickListener::system_finished` is told after a tick's edits, as if they were its first system.
inline constexpr std::string_view edit_step_name = "inspector";

/// Empty, but for the few components and resources that only the engine may write.
[[nodiscard]] std::string_view why_not_editable(std::string_view type);
/// Makes the change at once, as a tick does. After a failure the world is as it was. What an observer throws
/// passes through.
Result<> apply_edit(World& world, const Edit& edit);

/// A simulation that does not accept edits drops each with a warning. It accepts them until it is told otherwise.
void accept_edits(Simulation& simulation, bool accepted);
[[nodiscard]] bool accepts_edits(Simulation& simulation);

} // namespace weft
