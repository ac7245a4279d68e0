#include "classes.hpp"

#include "loose_names.hpp"

#include <weft/core/log.hpp>
#include <weft/save/detail/authoring.hpp>
#include <weft/save/detail/suggestion.hpp>

#include <algorithm>

namespace weft::detail::tilemap {
namespace {

std::string_view without_scope(std::string_view name) {
    return name.substr(name.rfind(':') + 1);
}

std::string path_in_folder(std::string_view folder, std::string_view stem) {
    return concat(folder, folder.empty() ? "" : "/", stem, ".json");
}

bool can_be_given_by_a_level(const TypeInfo& type) {
    // The hierarchy's and the spawner's own. "Level" is also a likely class for a map.
    const bool reserved = type.name.starts_with("weft::Level") || type.name == "weft::LoadedLevel" ||
                          type.name == "weft::FromLevel" || type.name == Parent::type_name ||
                          type.name == Children::type_name;
    return type.kind == TypeKind::Struct && type.reflected && type.portable_name && !type.view && !reserved;
}

} // namespace

bool is_engine_type(const TypeInfo& type) {
    return type.name.starts_with("weft::");
}

bool is_called(const TypeInfo& type, std::string_view name) {
    return type.name == name || loose(without_scope(type.name)) == loose(name);
}

bool PrefabFolders::was_on_disk(AssetId file) {
    const std::scoped_lock lock(mutex_);
    const auto [entry, is_new] = on_disk_.try_emplace(file);
    if (is_new) entry->second = static_cast<bool>(assets_.find(file));
    return entry->second;
}

std::optional<Prefab> PrefabFolders::find_added(AssetId name) {
    if (was_on_disk(name) || assets_.find(name)) return {};
    Result<Prefab> prefab = prefabs_.get(name);
    return prefab ? std::optional(*std::move(prefab)) : std::nullopt;
}

std::optional<Prefab> PrefabFolders::find(std::string_view folder, std::string_view type) {
    std::vector<std::string> stems{std::string(type), snake_case(type)};
    if (stems[0] == stems[1]) stems.pop_back();
    for (const std::string& stem : stems) {
        const AssetId file = path_in_folder(folder, stem);
        if (was_on_disk(file)) return prefabs_.get(file).value();
        if (std::optional<Prefab> prefab = find_added(file)) return prefab;
    }
    // A bare name is only for `Prefabs::add`: a file of that name could be anything, such as the program.
    for (const std::string& stem : stems)
        if (std::optional<Prefab> prefab = find_added(stem)) return prefab;
    return {};
}

bool PrefabFolders::is_first_miss(std::string_view scope, std::string_view name) {
    const std::scoped_lock lock(mutex_);
    return looked_for_.emplace(scope, name).second;
}

std::string PrefabFolders::near_miss(std::string_view folder, std::string_view type) const {
    // Stricter than a suggestion in an error, since a class is allowed to have no prefab.
    const std::string wanted = loose(type);
    std::pair<std::size_t, std::string> nearest{wanted.size() < 8 ? 2U : 3U, {}};
    for (const std::filesystem::path& root : assets_.roots()) {
        std::error_code failure;
        for (std::filesystem::directory_iterator entry(root / folder, failure), end; entry != end;
             entry.increment(failure)) {
            if (entry->path().extension() != ".json") continue;
            const std::string stem = entry->path().stem().string();
            nearest = std::min(nearest, {edit_distance(wanted, loose(stem)), stem});
        }
    }
    return nearest.second.empty() ? "" : path_in_folder(folder, nearest.second);
}

void Classes::warn_of_near_class(std::string_view type, std::string_view place) {
    if (!folders_.is_first_miss(folder_, type)) return;
    std::string meant = folders_.near_miss(folder_, type);
    for (const auto& [name, component] : components())
        if (meant.empty() && !is_engine_type(*component) && is_slip_for(type, name))
            meant = without_scope(component->name);
    if (meant.empty()) return;
    log::warning(place, ": the class \"", type,
                 "\" has no prefab or component, so it is a plain entity; did you mean '", meant, "'?");
}

void Classes::warn_of_near_field(const TypeInfo& component, std::string_view name, const Properties& all,
                                 std::string_view place) {
    if (is_engine_type(component) || !folders_.is_first_miss(component.name, name)) return;
    for (const Field& field : component.fields) {
        if (!is_slip_for(name, field.name) || find_loosely(all.all, field.name) != nullptr) continue;
        log::warning(place, ": property \"", name, "\" fills no field; did you mean '", field.name, "' of ",
                     component.name, '?');
        return;
    }
}

const Prefab& Classes::prefab_for(const std::string& type, std::string_view place) {
    if (const auto known = prefabs_.find(type); known != prefabs_.end()) return known->second;
    Prefab prefab;
    if (!loose(type).empty()) {
        if (std::optional<Prefab> found = folders_.find(folder_, type))
            prefab = *std::move(found);
        else if (const TypeInfo* component = find_component(type))
            prefab.set(Override({}, ConstValue(OwnedValue(*component).get())));
        else
            warn_of_near_class(type, place);
    }
    return prefabs_.emplace(type, std::move(prefab)).first->second;
}

const std::multimap<std::string, const TypeInfo*>& Classes::components() {
    if (components_.empty()) {
        for (const TypeInfo* type : known_types())
            if (can_be_given_by_a_level(*type)) components_.emplace(loose(without_scope(type->name)), type);
    }
    return components_;
}

const TypeInfo* Classes::find_component(std::string_view name) {
    // Lower is better.
    const auto rank_of = [&](const TypeInfo& type) -> std::optional<int> {
        if (type.name == name) return 0;
        if (name != without_scope(name)) return {};
        if (without_scope(type.name) == name) return is_engine_type(type) ? 3 : 1;
        return is_engine_type(type) ? std::nullopt : std::optional(2);
    };
    std::vector<std::pair<std::pair<int, std::string_view>, const TypeInfo*>> matches;
    for (auto [entry, end] = components().equal_range(loose(without_scope(name))); entry != end; ++entry)
        if (const std::optional<int> rank = rank_of(*entry->second))
            matches.push_back({{*rank, entry->second->name}, entry->second});
    std::ranges::sort(matches);
    if (matches.size() > 1 && matches[0].first.first == matches[1].first.first) {
        throw Error(concat('"', name, "\" could be ", matches[0].second->name, " or ", matches[1].second->name,
                           "; write the name in full"));
    }
    return matches.empty() ? nullptr : matches[0].second;
}

std::string Classes::suggest_component(std::string_view name) {
    std::vector<std::string_view> names;
    for (const auto& entry : components()) names.push_back(without_scope(entry.second->name));
    return suggestion(name, names);
}

} // namespace weft::detail::tilemap
