#pragma once

// How types, alternatives and entities are spelled in files, and found again.

#include <weft/core/result.hpp>
#include <weft/core/text.hpp>
#include <weft/core/type_info.hpp>
#include <weft/ecs/entity.hpp>
#include <weft/save/detail/suggestion.hpp>

#include <algorithm>
#include <map>
#include <vector>

namespace weft {

class World;

namespace detail {

inline constexpr std::string_view nameless_struct = "struct<>";

/// The same under every compiler, which the name of a template is not.
[[nodiscard]] std::string stored_name(const TypeInfo& type);
/// A repeat of an earlier alternative's name gains `#2`, and so on.
[[nodiscard]] std::string alternative_name(const TypeInfo& variant, std::size_t index);

/// The way back from `to_string`.
[[nodiscard]] std::optional<Entity> parse_entity(std::string_view text);

[[nodiscard]] inline bool has_name(std::span<const std::string_view> names, std::string_view name) {
    return std::ranges::find(names, name) != names.end();
}

/// The nearest of some fields or enumerators, or else all of them if they are few.
template <class Named>
[[nodiscard]] std::string suggestion_among(std::string_view name, std::span<const Named> known) {
    std::vector<std::string_view> names;
    for (const Named& named : known) names.push_back(named.name);
    std::string text = suggestion(name, names);
    constexpr std::size_t most_listed = 12;
    if (text.empty() && names.size() <= most_listed)
        for (const std::string_view other : names) text += concat(text.empty() ? "; there is " : ", ", other);
    return text;
}

/// Finds the program's types by the names in a file.
class TypeFinder {
public:
    /// `world`, if there is one, chooses among types that share a name.
    explicit TypeFinder(const World* world) : world_(world) {}

    /// By name, or else by former name. The error is the cause alone.
    [[nodiscard]] const Result<const TypeInfo*>& find(std::string_view name);
    /// The same, or else the one type that has this name in some namespace.
    [[nodiscard]] Result<const TypeInfo*> find_unqualified(std::string_view name);

private:
    [[nodiscard]] Result<const TypeInfo*> search(std::string_view name);

    const World* world_;
    std::vector<const TypeInfo*> known_;
    std::map<std::string, Result<const TypeInfo*>, std::less<>> found_;
};

} // namespace detail
} // namespace weft
