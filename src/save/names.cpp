#include "names.hpp"

#include <weft/core/detail/letters.hpp>
#include <weft/core/text.hpp>
#include <weft/ecs/dynamic.hpp>
#include <weft/save/detail/authoring.hpp>

#include <algorithm>
#include <charconv>
#include <memory>
#include <numeric>

namespace weft::detail {
namespace {

std::string_view without_namespace(std::string_view name) {
    const std::size_t colon = name.rfind(':');
    return colon == std::string_view::npos ? name : name.substr(colon + 1);
}

bool is_namespaced(const TypeInfo& type, std::string_view name) {
    return type.name.ends_with(name) && type.name.substr(0, type.name.size() - name.size()).ends_with("::");
}

} // namespace

std::string stored_name(const TypeInfo& type) {
    // A template that migrates needs a name to keep its version under.
    if (type.portable_name || type.version > 1) return std::string(type.name);
    std::string parts;
    for (const TypeInfo* element : type.elements) parts += concat(parts.empty() ? "" : ",", stored_name(*element));
    switch (type.kind) {
    case TypeKind::Array: return concat("array<", parts, ",", type.length, ">");
    case TypeKind::List: return concat("list<", parts, ">");
    case TypeKind::Optional: return concat("optional<", parts, ">");
    case TypeKind::Variant: return "variant<>";
    case TypeKind::Map: return concat("map<", parts, ">");
    case TypeKind::Shared: return concat("shared<", parts, ">");
    case TypeKind::Enum: return "enum<>";
    case TypeKind::Text: return "text<>";
    default: return std::string(nameless_struct);
    }
}

std::string alternative_name(const TypeInfo& variant, std::size_t index) {
    std::string name = stored_name(*variant.elements[index]);
    const auto repeats = std::ranges::count_if(variant.elements.first(index),
                                               [&](const TypeInfo* earlier) { return stored_name(*earlier) == name; });
    if (repeats > 0) name += concat("#", repeats + 1);
    return name;
}

std::optional<Entity> parse_entity(std::string_view text) {
    constexpr std::string_view view_prefix = "view ";
    if (text == "none") return Entity{};
    const bool of_view = text.starts_with(view_prefix);
    if (of_view) text.remove_prefix(view_prefix.size());
    const char* const begin = std::to_address(text.begin());
    const char* const end = begin + text.size();
    std::uint32_t index = 0;
    std::uint32_t generation = 0;
    const std::from_chars_result first = std::from_chars(begin, end, index);
    if (first.ec != std::errc{} || first.ptr == end || *first.ptr != 'v') return {};
    const std::from_chars_result second = std::from_chars(first.ptr + 1, end, generation);
    if (second.ec != std::errc{} || second.ptr != end || generation >> 31U != 0) return {};
    return Entity::from_parts(index, generation, of_view ? Role::View : Role::Simulation);
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> before(to.size() + 1);
    std::vector<std::size_t> above(to.size() + 1);
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    const auto same = [&](std::size_t i, std::size_t j) { return lower_case(from[i - 1]) == lower_case(to[j - 1]); };
    for (std::size_t i = 1; i <= from.size(); ++i) {
        before.swap(above);
        above.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= to.size(); ++j) {
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (same(i, j) ? 0 : 1)});
            if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) row[j] = std::min(row[j], before[j - 2] + 1);
        }
    }
    return row.back();
}

std::string suggestion(std::string_view name, std::span<const std::string_view> known) {
    constexpr std::size_t longest = 200;
    if (name.size() > longest) return {};
    const std::string_view bare = without_namespace(name);
    std::pair<std::size_t, std::string_view> best{bare.size() / 2 + 2, {}};
    for (const std::string_view candidate : known) {
        const std::size_t distance = edit_distance(bare, without_namespace(candidate));
        if (distance < std::max(bare.size(), candidate.size())) best = std::min(best, {distance, candidate});
    }
    return best.second.empty() ? "" : concat("; did you mean '", best.second, "'?");
}

const Result<const TypeInfo*>& TypeFinder::find(std::string_view name) {
    auto found = found_.find(name);
    if (found == found_.end()) found = found_.emplace(name, search(name)).first;
    return found->second;
}

Result<const TypeInfo*> TypeFinder::find_unqualified(std::string_view name) {
    const Result<const TypeInfo*>& exact = find(name);
    if (exact || std::ranges::find(known_, name, &TypeInfo::name) != known_.end()) return exact;
    std::vector<std::string_view> matches;
    for (const TypeInfo* type : known_)
        if (is_namespaced(*type, name)) matches.push_back(type->name);
    std::ranges::sort(matches);
    if (matches.empty()) return exact;
    if (matches.front() == matches.back()) return find(matches.front());
    return Error(concat("it could be ", matches.front(), " or ", matches.back(), "; write the name in full"));
}

Result<const TypeInfo*> TypeFinder::search(std::string_view name) {
    if (known_.empty()) known_ = known_types();
    std::vector<const TypeInfo*> matches;
    for (const TypeInfo* type : known_)
        if (type->name == name) matches.push_back(type);
    if (matches.empty()) {
        for (const TypeInfo* type : known_)
            if (std::ranges::find(type->former_names, name) != type->former_names.end()) matches.push_back(type);
    }
    if (matches.empty()) {
        // A file of nothing but unknown names must not cost a search for each.
        constexpr std::size_t most_suggestions = 1'000;
        std::vector<std::string_view> names;
        if (found_.size() < most_suggestions)
            for (const TypeInfo* type : known_) names.push_back(type->name);
        return Error(concat("the program has no such type", suggestion(name, names)));
    }

    const std::size_t count = matches.size();
    if (count > 1 && world_ != nullptr)
        std::erase_if(matches, [&](const TypeInfo* type) { return find_type(*world_, type->name) != type; });
    if (matches.size() != 1) return Error(concat("the program has ", count, " types of this name"));
    if (!matches[0]->reflected) return Error(concat("it is not reflected, because ", matches[0]->why_not_reflected));
    return matches[0];
}

} // namespace weft::detail
