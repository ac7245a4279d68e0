#include <weft/sim/diff.hpp>

#include <weft/core/codec.hpp>
#include <weft/core/text.hpp>
#include <weft/ecs/detail/tables.hpp>

#include <algorithm>
#include <map>

namespace weft {
namespace {

using detail::indices_used, detail::TableKind, detail::tables_of, detail::TableView;

using Kind = Difference::Kind;

constexpr const char* absent = "absent";

ConstValue row_of(ConstValue column, std::size_t row) {
    return {column.type(), column.data() + (column.type().tag ? 0 : row * column.type().size)};
}

/// Cuts two long texts down to the stretch in which they first differ.
void shorten_to_difference(std::string& left, std::string& right) {
    constexpr std::size_t longest = 200;
    constexpr std::size_t lead = 40;
    if (left.size() <= longest && right.size() <= longest) return;
    const auto alike = static_cast<std::size_t>(std::ranges::mismatch(left, right).in1 - left.begin());
    for (std::string* text : {&left, &right}) {
        const auto whole_letter = [&](std::size_t at) {
            while (at < text->size() && (static_cast<unsigned char>((*text)[at]) & 0xc0U) == 0x80) ++at;
            return at;
        };
        const std::size_t first = whole_letter(alike > lead ? alike - lead : 0);
        const std::size_t end = whole_letter(first + longest);
        *text = concat(first > 0 ? "..." : "", text->substr(first, end - first), end < text->size() ? "..." : "");
    }
}

/// Calls `visit(left, right)` for each key of two sorted ranges, with null for the side that lacks it.
template <class Items, class KeyOf, class Visit>
void pair_up(const Items& lefts, const Items& rights, const KeyOf& key_of, const Visit& visit) {
    auto left = lefts.begin();
    auto right = rights.begin();
    while (left != lefts.end() || right != rights.end()) {
        const bool on_left = left != lefts.end() && (right == rights.end() || key_of(*left) <= key_of(*right));
        const bool on_right = right != rights.end() && (left == lefts.end() || key_of(*right) <= key_of(*left));
        visit(on_left ? &*left++ : nullptr, on_right ? &*right++ : nullptr);
    }
}

/// A world's tables, arranged to be paired with another's.
struct Contents {
    explicit Contents(const World& whole) : world(&whole) {
        for (TableView& table : tables_of(whole)) {
            if (table.kind == TableKind::Entities)
                entities.insert(entities.end(), table.entities.begin(), table.entities.end());
            if (table.kind == TableKind::Events)
                events.emplace(table.columns.back().type().name, std::move(table));
            else if (table.kind != TableKind::Resource)
                orders.emplace(name_of(table), table.entities);
        }
        std::ranges::sort(entities, {}, place_of);
    }

    static std::pair<std::uint32_t, std::uint32_t> place_of(Entity entity) {
        return {entity.index(), entity.generation()};
    }

    static std::string name_of(const TableView& table) {
        if (table.kind == TableKind::Free) return "the free handles";
        std::string types;
        for (const ConstValue column : table.columns) types += concat(types.empty() ? "" : ", ", column.type().name);
        return concat("the entities with {", types, '}');
    }

    const World* world;
    std::vector<Entity> entities;
    std::map<std::string_view, TableView> events;
    std::map<std::string, std::span<const Entity>> orders;
};

class Comparison {
public:
    Comparison(const World& left, const World& right, std::size_t limit) : left_(left), right_(right), limit_(limit) {}

    std::vector<Difference> run() && {
        const auto name = [](const TypeInfo* type) { return type->name; };
        const auto key = [](const auto& entry) -> std::string_view { return entry.first; };
        pair_up(left_.entities, right_.entities, Contents::place_of, [&](const Entity* left, const Entity* right) {
            const Entity entity = left != nullptr ? *left : *right;
            if (full()) return;
            if (left == nullptr || right == nullptr) {
                add({Kind::Entity, entity, "", "", summary(*left_.world, entity), summary(*right_.world, entity)});
                return;
            }
            pair_up(component_types(*left_.world, entity), component_types(*right_.world, entity), name,
                    [&](const TypeInfo* const* first, const TypeInfo* const* second) {
                        compare({Kind::Component, entity},
                                first == nullptr ? std::nullopt : read_component(*left_.world, entity, **first),
                                second == nullptr ? std::nullopt : read_component(*right_.world, entity, **second));
                    });
        });
        const bool same_entities = !shapes_differ_;

        pair_up(resource_types(*left_.world), resource_types(*right_.world), name,
                [&](const TypeInfo* const* first, const TypeInfo* const* second) {
                    compare({Kind::Resource}, first == nullptr ? std::nullopt : read_resource(*left_.world, **first),
                            second == nullptr ? std::nullopt : read_resource(*right_.world, **second));
                });
        pair_up(left_.events, right_.events, key, [&](const auto* left, const auto* right) {
            compare_events(left == nullptr ? TableView{} : left->second,
                           right == nullptr ? TableView{} : right->second);
        });

        // Where the entities differ their order does too, which is no news.
        if (!same_entities) return std::move(found_);
        pair_up(left_.orders, right_.orders, key, [&](const auto* left, const auto* right) {
            constexpr std::span<const Entity> none;
            compare_order((left != nullptr ? left : right)->first, left == nullptr ? none : left->second,
                          right == nullptr ? none : right->second);
        });
        const std::uint32_t left_used = indices_used(*left_.world);
        const std::uint32_t right_used = indices_used(*right_.world);
        if (left_used != right_used)
            add({Kind::Order, {}, "the indices used", "", concat(left_used), concat(right_used)});
        return std::move(found_);
    }

private:
    [[nodiscard]] bool full() const { return found_.size() >= limit_; }

    void add(Difference difference) {
        if (difference.kind == Kind::Entity) shapes_differ_ = true;
        if (!full()) found_.push_back(std::move(difference));
    }

    static std::string summary(const World& world, Entity entity) {
        if (!world.alive(entity)) return absent;
        std::string types;
        for (const TypeInfo* type : component_types(world, entity))
            types += concat(types.empty() ? "" : ", ", type->name);
        return concat('{', types, '}');
    }

    void compare(Difference place, std::optional<ConstValue> left, std::optional<ConstValue> right) {
        if (full()) return;
        if (place.type.empty()) place.type = (left ? *left : *right).type().name;
        const auto report = [&](std::string_view path, std::string first, std::string second) {
            const std::string field = concat(place.field, place.field.empty() || path.empty() ? "" : ".", path);
            shorten_to_difference(first, second);
            add({place.kind, place.entity, place.type, field, std::move(first), std::move(second)});
            return !full();
        };
        if (!left || !right) {
            if (place.kind == Kind::Component) shapes_differ_ = true;
            report("", left ? to_string(*left) : absent, right ? to_string(*right) : absent);
        } else if (&left->type() == &right->type()) {
            compare_values(*left, *right, [&](std::string_view path, ConstValue first, ConstValue second) {
                return report(path, to_string(first), to_string(second));
            });
        } else if (hash_value(*left) != hash_value(*right)) {
            report("", to_string(*left), to_string(*right));
        }
    }

    void compare_events(const TableView& left, const TableView& right) {
        const std::string type((left.rows > 0 ? left : right).columns.back().type().name);
        for (std::size_t row = 0; row < std::max(left.rows, right.rows); ++row) {
            const auto cell = [row](const TableView& table, std::size_t column) {
                return row < table.rows ? std::optional(row_of(table.columns[column], row)) : std::nullopt;
            };
            compare({Kind::Event, {}, type, concat('[', row, ']')}, cell(left, 1), cell(right, 1));
            if (row < left.rows && row < right.rows)
                compare({Kind::Event, {}, type, concat('[', row, "].(turn)")}, cell(left, 0), cell(right, 0));
        }
    }

    void compare_order(const std::string& name, std::span<const Entity> left, std::span<const Entity> right) {
        const auto [first, second] = std::ranges::mismatch(left, right);
        if (first == left.end() && second == right.end()) return;
        add({Kind::Order,
             {},
             name,
             concat('[', first - left.begin(), ']'),
             first == left.end() ? absent : to_string(*first),
             second == right.end() ? absent : to_string(*second)});
    }

    Contents left_;
    Contents right_;
    std::size_t limit_;
    std::vector<Difference> found_;
    bool shapes_differ_ = false;
};

} // namespace

std::vector<Difference> diff(const World& left, const World& right, std::size_t limit) {
    return Comparison(left, right, limit).run();
}

std::string to_string(const Difference& difference) {
    std::string place;
    switch (difference.kind) {
    case Kind::Entity: place = concat("entity ", difference.entity); break;
    case Kind::Component: place = concat("entity ", difference.entity, ", "); break;
    case Kind::Resource: place = "resource "; break;
    case Kind::Event: place = "event "; break;
    case Kind::Order: place = "the order of "; break;
    }
    const bool dotted = !difference.field.empty() && difference.field.front() != '[';
    return concat(place, difference.type, dotted ? "." : "", difference.field, ": ", difference.left, " against ",
                  difference.right);
}

} // namespace weft
