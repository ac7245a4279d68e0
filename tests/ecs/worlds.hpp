#pragma once

// Components and helpers that the ECS's tests share.

#include "support/errors.hpp"

#include <weft/ecs.hpp>
#include <weft/ecs/detail/tables.hpp>

#include <gmock/gmock.h>

#include <ostream>

namespace weft {

inline void PrintTo(Entity entity, std::ostream* out) {
    *out << to_string(entity);
}

} // namespace weft

namespace worlds {

using support::error_from, support::mentions, testing::ElementsAre, testing::IsEmpty;
using weft::Commands, weft::Disabled, weft::Entity, weft::Maybe, weft::With, weft::Without, weft::World;

using Entities = std::vector<Entity>;
using Log = std::vector<std::string>;

struct Health {
    int value = 0;
};
struct Armour {
    int value = 0;
};
struct Name {
    std::string text;
};
struct Frozen {};
struct Poison {
    static constexpr weft::Storage storage = weft::Storage::Sparse;
    int value = 0;
};
struct Marked {
    static constexpr weft::Storage storage = weft::Storage::Sparse;
};
struct Score {
    int value = 0;
};

/// What a loop visits, in order.
template <class Query>
Entities visited(const Query& query) {
    Entities found;
    query.each([&](Entity entity, const auto&... /*components*/) { found.push_back(entity); });
    return found;
}

/// Entities whose `Health` counts from 0.
inline Entities spawn_numbered(World& world, int count) {
    std::vector<Health> healths;
    healths.reserve(static_cast<std::size_t>(count));
    for (int value = 0; value < count; ++value) healths.push_back({value});
    return world.spawn_many(healths);
}

inline World restored(const weft::Snapshot& snapshot) {
    World world;
    world.restore(snapshot);
    return world;
}

/// A copy that owes nothing to change tracking.
inline World rebuilt(const World& world) {
    weft::detail::WorldBuilder builder(weft::detail::indices_used(world));
    for (const weft::detail::TableView& table : weft::detail::tables_of(world)) {
        std::vector<const weft::TypeInfo*> types;
        types.reserve(table.columns.size());
        for (const weft::ConstValue& column : table.columns) types.push_back(&column.type());
        const std::vector<weft::Value> columns = builder.add_rows(table.kind, types, table.rows, table.entities);
        for (std::size_t column = 0; column < types.size(); ++column) {
            const weft::TypeInfo& type = *types[column];
            for (std::size_t at = 0; at < (type.tag ? 0 : table.rows * type.size); at += type.size)
                weft::Value(type, columns[column].data() + at).assign({type, table.columns[column].data() + at});
        }
    }
    return std::move(builder).finish().value();
}

} // namespace worlds
