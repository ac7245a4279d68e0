#pragma once

// How the tools name things, and search for them.

#include <weft/core/value.hpp>
#include <weft/ecs/entity.hpp>

#include <optional>
#include <string>
#include <vector>

namespace weft {
class World;
}

namespace weft::detail {

/// Without its namespaces, but with a template's arguments.
[[nodiscard]] std::string_view short_name(std::string_view type);
[[nodiscard]] bool is_engine_type(const TypeInfo& type);
/// Adds "..." if it cuts, which is never within a UTF-8 character.
[[nodiscard]] std::string cut_to(std::string_view text, std::size_t bytes);

/// The text field of a component that gives its entity a name, or null.
[[nodiscard]] const Field* naming_field(const TypeInfo& component);
/// Its name, or else the components that say most about it.
[[nodiscard]] std::string entity_title(const World& world, Entity entity);
/// The way back from `to_string`.
[[nodiscard]] std::optional<Entity> typed_entity(std::string_view text);

/// What is between the spaces.
[[nodiscard]] std::vector<std::string> search_words(std::string_view search);
/// Takes no notice of the case of ASCII letters.
[[nodiscard]] bool mentions(std::string_view text, std::string_view word);
[[nodiscard]] bool mentions_all(std::string_view text, std::span<const std::string> words);

} // namespace weft::detail
