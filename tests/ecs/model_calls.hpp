#pragma once

// The world's templates as tables of plain functions, so that a random number can choose among them.

#include "model.hpp"

#include <functional>

namespace model {

using weft::Commands, weft::World;

struct ComponentCalls {
    Cell (*read)(const World& world, Entity entity);
    Cell (*write)(World& world, Entity entity);
};

/// For one list of types, which all get the same number.
struct BundleCalls {
    unsigned kinds;
    void (*add_to_model)(Model& model, Entity entity, int number);
    Entity (*spawn)(World& world, int number);
    worlds::Entities (*spawn_many)(World& world, std::size_t count, int first_number);
    void (*add)(World& world, Entity entity, int number);
    void (*remove)(World& world, Entity entity);
    Entity (*spawn_later)(const Commands& commands, int number);
    void (*add_later)(const Commands& commands, Entity entity, int number);
    void (*remove_later)(const Commands& commands, Entity entity);
};

enum class Loop : std::uint8_t { Each, RangeFor, Batch, Parallel };

struct Row {
    Entity entity;
    std::vector<Cell> cells;
};

/// Takes the rows that are in hand together. Returning false leaves a range-for.
using Visit = std::function<bool(std::span<const Row> rows)>;

struct QueryCalls {
    Filter filter;
    /// `Loop::Batch` falls back on `each` where a term has no column.
    void (*loop)(World& world, Loop loop, const Visit& visit);
    std::size_t (*count)(World& world);
    bool (*contains)(World& world, Entity entity);
};

/// By kind.
extern const std::vector<ComponentCalls> component_calls;
extern const std::vector<BundleCalls> bundle_calls;
extern const std::vector<QueryCalls> query_calls;

} // namespace model
