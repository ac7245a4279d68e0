#pragma once

#include "placer.hpp"

namespace weft::detail {

/// The entities of a JSON save that a person may have edited: their handles, their hierarchy, and the free list.
class JsonRoster {
public:
    struct Member {
        JsonNode node;
        Entity handle;
        Parent parent;
        Children children;
    };

    /// Throws as `fail_at` does.
    JsonRoster(JsonNode save, Losses& losses);

    [[nodiscard]] std::span<const Member> members() const { return members_; }
    [[nodiscard]] std::span<const Entity> free() const { return free_; }
    [[nodiscard]] std::uint32_t indices() const { return static_cast<std::uint32_t>(member_at_.size()); }

    /// A handle, dead or alive, or the name that an entity was added under. The error is the cause alone.
    [[nodiscard]] Result<Entity> resolve(std::string_view text) const;
    /// The place in `members` of the entity that a value names, if it is there.
    [[nodiscard]] std::optional<std::uint32_t> find(JsonNode reference) const;

private:
    void size_indices(JsonNode save);
    void assign_handles();
    void read_free(JsonNode list);
    void read_hierarchy();
    [[nodiscard]] std::optional<std::uint32_t> find_relative(JsonNode reference, std::string_view place);
    void link(std::uint32_t parent, std::uint32_t child, std::size_t line);
    [[nodiscard]] std::uint32_t tree_of(std::uint32_t member);

    Losses& losses_;
    std::vector<Member> members_;
    std::vector<std::uint32_t> member_at_; ///< By index.
    std::map<std::string_view, Entity> named_;
    std::vector<Entity> free_;
    std::vector<std::uint32_t> trees_; ///< Disjoint sets of members, which tell a cycle without walking a chain.
};

} // namespace weft::detail
