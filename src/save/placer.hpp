#pragma once

#include "losses.hpp"
#include "scalars.hpp"
#include <weft/save/detail/json_tree.hpp>

#include <weft/core/detail/type_record.hpp>
#include <weft/core/result.hpp>
#include <weft/ecs/entity.hpp>

#include <functional>
#include <map>

namespace weft::detail {

/// How many bytes the containers that are filled from a text of this size may take.
[[nodiscard]] constexpr std::size_t allowance_for_text(std::size_t size) {
    return (std::size_t{64} << 20U) + 256 * size;
}

struct PlacerOptions {
    /// A person wrote it for today's types: present names win over former ones, and long decimals are not a loss.
    bool authored = false;
    /// Turns text into a handle, or fails with the cause. Without it, only handles such as `12v3` are read.
    std::function<Result<Entity>(std::string_view)> find_entity;
    /// The bytes that the elements of all containers may take together. `{}` is short, and its struct may be vast.
    std::size_t allowance = std::size_t{8} << 30U;
};

/// Puts stored values into today's types, by name. Both formats and prefabs go through it, so they share their rules.
class Placer {
public:
    explicit Placer(Losses& losses, PlacerOptions options = {}) : losses_(losses), options_(std::move(options)) {}

    /// A type whose version is never given is taken to be up to date.
    void set_version(std::string_view type, std::uint32_t version);

    /// Overwrites the parts of `target` that `node` gives. Throws for a newer version, past the allowance, or if a
    /// migration does.
    void place(JsonNode node, Value target);
    /// The same, taking back the losses that were noted for `node`.
    void place_for_migration(JsonNode node, Value target);

private:
    static constexpr std::string_view any_element = "[]";

    struct Loss {
        JsonNode node;
        Unplaced unplaced;
        bool by_cause;
    };

    // Each returns false if it placed nothing.
    bool put(JsonNode node, Value target);
    bool put_part(std::string_view step, JsonNode node, Value target);
    bool put_enum(JsonNode node, Value target);
    bool put_entity(JsonNode node, Value target);
    bool put_struct(JsonNode node, Value target);
    bool put_checked(JsonNode node, Value target);
    bool put_angles(JsonNode object, Value rotation);
    bool put_list(JsonNode node, Value target);
    bool put_optional(JsonNode node, Value target);
    bool put_variant(JsonNode node, Value target);
    bool put_map(JsonNode node, Value target);
    bool settle(Fit fit, JsonNode node, const TypeInfo& type);

    void allow(JsonNode node, std::size_t count, std::size_t size);
    void put_fields(JsonNode object, Value target);
    [[nodiscard]] const Field* field_for(JsonNode object, std::string_view name, const TypeInfo& type) const;
    [[nodiscard]] std::uint32_t stored_version(const TypeInfo& type) const;
    void migrate(JsonNode node, Value target, std::uint32_t from);

    bool lose(JsonNode node, std::string cause, bool by_cause = false);
    [[nodiscard]] std::string path() const;

    Losses& losses_;
    PlacerOptions options_;
    std::map<std::string, std::uint32_t, std::less<>> versions_;
    bool any_raised_version_ = false;
    bool in_checked_ = false; ///< Inside a struct whose first loss fails the load, and so must say just where it is.
    std::size_t allowed_ = 0;
    std::vector<std::string_view> path_;
    std::vector<Loss> pending_; ///< Held until the whole value is placed, since a migration may yet read them.
    std::vector<std::pair<std::uint32_t, const TypeInfo*>> migrating_;
};

} // namespace weft::detail
