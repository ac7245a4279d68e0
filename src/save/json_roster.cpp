#include "json_roster.hpp"

#include "json_save.hpp"
#include "names.hpp"
#include "save_body.hpp"

#include <weft/core/text.hpp>

#include <numeric>

namespace weft::detail {
namespace {

constexpr std::uint32_t unused_index = UINT32_MAX;
constexpr std::uint32_t free_index = UINT32_MAX - 1;

/// `Entity{}` unless the text is a handle that a simulation could issue.
Entity issued_handle(std::string_view text) {
    const Entity handle = parse_entity(text).value_or(Entity{});
    return handle.generation() > 0 && handle.role() == Role::Simulation ? handle : Entity{};
}

} // namespace

JsonRoster::JsonRoster(JsonNode save, Losses& losses) : losses_(losses) {
    if (const std::optional<JsonNode> entities = save.find("entities")) {
        members_.reserve(entities->count());
        for (const JsonNode node : *entities) {
            require_kind(node, JsonKind::Object, "an entity");
            members_.push_back({.node = node, .handle = issued_handle(node.key())});
        }
    }
    size_indices(save);
    assign_handles();
    if (const std::optional<JsonNode> list = save.find("free")) read_free(*list);
    read_hierarchy();
}

void JsonRoster::size_indices(JsonNode save) {
    std::uint64_t indices = 0;
    std::size_t line = 0;
    const auto reach = [&](std::uint64_t count, JsonNode node) {
        if (count > indices) line = node.line();
        indices = std::max(indices, count);
    };
    if (const std::optional<JsonNode> stated = save.find("indices")) reach(require_count(*stated), *stated);
    std::size_t listed = members_.size();
    for (const Member& member : members_)
        if (member.handle) reach(std::uint64_t{member.handle.index()} + 1, member.node);
    if (const std::optional<JsonNode> list = save.find("free")) {
        for (const JsonNode node : *list) {
            const Entity handle = issued_handle(node.text());
            if (!handle) fail_at(node.line(), concat("'free' lists ", excerpt(node), ", which is no handle"));
            reach(std::uint64_t{handle.index()} + 1, node);
            ++listed;
        }
    }
    check_indices(indices, listed, line);
    member_at_.assign(indices, unused_index);
}

void JsonRoster::assign_handles() {
    for (std::uint32_t place = 0; place < members_.size(); ++place) {
        Member& member = members_[place];
        if (member.handle && member_at_[member.handle.index()] == unused_index) {
            member_at_[member.handle.index()] = place;
            continue;
        }
        member.handle = Entity::from_parts(indices(), 1);
        member_at_.push_back(place);
        const std::string_view name = member.node.key();
        if (parse_entity(name) || !named_.try_emplace(name, member.handle).second) {
            losses_.add({.place = "entities",
                         .cause = concat("'", name, "' is taken, so this one became ", member.handle),
                         .line = member.node.line()});
        }
    }
}

void JsonRoster::read_free(JsonNode list) {
    for (const JsonNode node : list) {
        const Entity handle = issued_handle(node.text());
        if (member_at_[handle.index()] != unused_index) continue;
        member_at_[handle.index()] = free_index;
        free_.push_back(handle);
    }
}

Result<Entity> JsonRoster::resolve(std::string_view text) const {
    if (const std::optional<Entity> handle = parse_entity(text)) return *handle;
    if (const auto found = named_.find(text); found != named_.end()) return found->second;
    constexpr std::size_t most_compared = 100;
    std::vector<std::string_view> names;
    if (named_.size() <= most_compared)
        for (const auto& entry : named_) names.push_back(entry.first);
    return Error(concat("there is no entity '", text, "'", suggestion(text, names)));
}

std::optional<std::uint32_t> JsonRoster::find(JsonNode reference) const {
    const Result<Entity> handle = resolve(reference.text());
    if (!handle || handle->index() >= indices()) return {};
    const std::uint32_t place = member_at_[handle->index()];
    if (place >= members_.size() || members_[place].handle != *handle) return {};
    return place;
}

void JsonRoster::read_hierarchy() {
    trees_.resize(members_.size());
    std::iota(trees_.begin(), trees_.end(), 0U);
    for (std::uint32_t parent = 0; parent < members_.size(); ++parent) {
        for (const JsonNode list : members_[parent].node) {
            if (list.key() != Children::type_name) continue;
            require_kind(list, JsonKind::Array, Children::type_name);
            for (const JsonNode node : list)
                if (const auto child = find_relative(node, Children::type_name)) link(parent, *child, node.line());
        }
    }
    for (std::uint32_t child = 0; child < members_.size(); ++child) {
        const std::optional<JsonNode> node = members_[child].node.find(Parent::type_name);
        if (!node) continue;
        if (const auto parent = find_relative(*node, Parent::type_name)) link(*parent, child, node->line());
    }
}

/// A handle that is not there was deleted on purpose, but a name that is not there is a slip.
std::optional<std::uint32_t> JsonRoster::find_relative(JsonNode reference, std::string_view place) {
    const Result<Entity> handle = reference.is(JsonKind::Text)
                                      ? resolve(reference.text())
                                      : Error(concat("expected an entity, not ", excerpt(reference)));
    if (handle) return find(reference);
    losses_.add({.place = std::string(place), .cause = handle.error().what(), .line = reference.line()});
    return {};
}

void JsonRoster::link(std::uint32_t parent, std::uint32_t child, std::size_t line) {
    Member& above = members_[parent];
    Member& below = members_[child];
    if (below.parent.entity == above.handle) return;
    if (below.parent.entity) {
        losses_.add({.place = Children::type_name,
                     .cause = concat("'", below.node.key(), "' has a parent already"),
                     .line = line});
        return;
    }
    if (tree_of(parent) == tree_of(child)) fail_at(line, concat("'", below.node.key(), "' would be its own ancestor"));
    trees_[tree_of(child)] = tree_of(parent);

    below.parent = {.entity = above.handle, .previous_sibling = above.children.last};
    if (above.children.last)
        members_[member_at_[above.children.last.index()]].parent.next_sibling = below.handle;
    else
        above.children.first = below.handle;
    above.children.last = below.handle;
}

std::uint32_t JsonRoster::tree_of(std::uint32_t member) {
    while (trees_[member] != member) member = trees_[member] = trees_[trees_[member]];
    return member;
}

} // namespace weft::detail
