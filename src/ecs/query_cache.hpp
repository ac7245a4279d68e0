#pragma once

#include "world_data.hpp"

namespace weft::detail {

struct QueryTerm {
    const Component* component;
    TermKind kind;
    Access access;

    [[nodiscard]] bool handed() const { return kind == TermKind::Required || kind == TermKind::Optional; }
    [[nodiscard]] bool needed() const { return kind != TermKind::Optional && kind != TermKind::Without; }
    [[nodiscard]] bool sparse() const { return component->set != nullptr; }
};

/// The tables that match some terms, kept up to date as tables are made and grow.
struct QueryCache : QueryState {
    QueryCache(WorldData& data, std::vector<QueryTerm> query_terms);

    std::vector<QueryTerm> terms;
    std::size_t run_words = run_header;
    bool has_sparse = false;
    bool hands_sparse = false;
    bool watches = false;
    std::vector<Table*> tables; ///< By key: a mispredicted tick may have made them in another order.
    std::vector<RunWord> words;
    std::vector<std::uint8_t> accepted;

    [[nodiscard]] WorldData& data() const { return data_of(*world); }
    [[nodiscard]] bool accepts_table(std::uint32_t table) const { return table < accepts_count && accepts[table] != 0; }

    void consider(Table& table);
    /// After its columns have moved.
    void refresh(const Table& table);
    /// The run of a table's rows from `row` on, apart from its count. Sparse terms are left null.
    void write_run(const Table& table, std::uint32_t row, RunWord* run) const;

    /// Whether the entity matches, and has done so since the outermost loop began. If so, and `run` is given, writes
    /// the entity's values there and stamps those that the query writes.
    bool examine(Entity entity, Version since, RunWord* run) const;

private:
    [[nodiscard]] std::size_t place_of(const Table& table) const;
};

/// Adds `Without<Disabled>` unless a term names `Disabled`.
QueryCache& query_for(WorldData& world, std::vector<QueryTerm> terms);

/// Visits the matching entities a run at a time, without stamping any, until `visit` returns false.
void scan_matches(QueryCache& query, Version since, FunctionRef<bool(std::span<const Entity>)> visit);

inline QueryCache& cache_of(QueryState& query) {
    return static_cast<QueryCache&>(query);
}

} // namespace weft::detail
