#include "words.hpp"

#include <weft/core/detail/letters.hpp>
#include <weft/core/text.hpp>
#include <weft/ecs/dynamic.hpp>

#include <algorithm>
#include <charconv>

namespace weft::detail {

std::string_view short_name(std::string_view type) {
    const std::size_t colons = type.substr(0, type.find('<')).rfind("::");
    return colons == std::string_view::npos ? type : type.substr(colons + 2);
}

std::string cut_to(std::string_view text, std::size_t bytes) {
    if (text.size() <= bytes) return std::string(text);
    bytes = code_point_start(text, bytes);
    return concat(text.substr(0, bytes), "...");
}

bool is_engine_type(const TypeInfo& type) {
    return type.name.starts_with("weft::");
}

const Field* naming_field(const TypeInfo& component) {
    // The engine's other names are those of scenes and clips.
    if (is_engine_type(component) && component.name != "weft::FromLevel" && component.name != "weft::LoadedLevel")
        return nullptr;
    const bool all_name = short_name(component.name) == "Name" && component.fields.size() == 1;
    const Field* field = all_name ? component.fields.data() : component.find_field("name");
    return field != nullptr && field->type->kind == TypeKind::Text ? field : nullptr;
}

std::string entity_title(const World& world, Entity entity) {
    std::vector<const TypeInfo*> types = component_types(world, entity);
    for (const TypeInfo* type : types) {
        const Field* field = naming_field(*type);
        if (field == nullptr) continue;
        if (std::string name = read_component(world, entity, *type)->field(*field).as_text(); !name.empty())
            return name;
    }
    const auto telling = [](const TypeInfo* type) {
        if (!is_engine_type(*type)) return 2;
        constexpr std::array<std::string_view, 7> common{"Children",       "InScene",    "Parent",         "Transform",
                                                         "WorldTransform", "Transform3", "WorldTransform3"};
        return std::ranges::count(common, short_name(type->name)) == 0 ? 1 : 0;
    };
    int most = 0;
    for (const TypeInfo* type : types) most = std::max(most, telling(type));
    std::string title;
    for (const TypeInfo* type : types)
        if (telling(type) == most) title += concat(title.empty() ? "" : ", ", short_name(type->name));
    return title.empty() ? "(empty)" : title;
}

std::optional<Entity> typed_entity(std::string_view text) {
    if (text.empty() || text == "none") return Entity{};
    constexpr std::string_view of_view = "view ";
    const Role role = text.starts_with(of_view) ? Role::View : Role::Simulation;
    if (role == Role::View) text.remove_prefix(of_view.size());
    const char* const first = text.data();
    const char* const last = first + text.size();
    std::uint32_t index = 0;
    std::uint32_t generation = 0;
    const auto [middle, bad_index] = std::from_chars(first, last, index);
    if (bad_index != std::errc{} || middle == last || *middle != 'v') return std::nullopt;
    const auto [end, bad_generation] = std::from_chars(middle + 1, last, generation);
    const Entity entity = Entity::from_parts(index, generation, role);
    if (bad_generation != std::errc{} || end != last || entity.generation() != generation) return std::nullopt;
    return entity;
}

std::vector<std::string> search_words(std::string_view search) {
    std::vector<std::string> words;
    while (!search.empty()) {
        const std::string_view word = search.substr(0, search.find(' '));
        if (!word.empty()) words.emplace_back(word);
        search.remove_prefix(std::min(word.size() + 1, search.size()));
    }
    return words;
}

bool mentions(std::string_view text, std::string_view word) {
    return !std::ranges::search(text, word, {}, lower_case, lower_case).empty();
}

bool mentions_all(std::string_view text, std::span<const std::string> words) {
    return std::ranges::all_of(words, [&](const std::string& word) { return mentions(text, word); });
}

} // namespace weft::detail
