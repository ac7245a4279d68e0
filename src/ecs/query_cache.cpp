#include "query_cache.hpp"

#include "staging.hpp"

#include <weft/core/text.hpp>

namespace weft::detail {
namespace {

std::string describe(const QueryCache& query) {
    constexpr std::array<std::string_view, 5> wrappers{"", "Maybe<", "With<", "Without<", "Changed<"};
    std::string text;
    for (const QueryTerm& term : query.terms) {
        const std::string_view wrapper = wrappers[static_cast<std::size_t>(term.kind)];
        text += concat(text.empty() ? "" : ", ", wrapper, term.component->type->name, wrapper.empty() ? "" : ">");
    }
    return concat("Query<", text, ">");
}

/// Turns the one stamp that a plain loop leaves on its query into stamps on the columns that it could write.
void settle_writes(WorldData& world) {
    for (QueryCache* query : world.writing_queries) {
        if (std::exchange(query->written, {}) != world.version) continue;
        for (const QueryTerm& term : query->terms) {
            if (term.access != Access::Write) continue;
            for (const Table* table : query->tables)
                if (Column* column = term.component->column_in(table->id)) column->all_stamped = world.version;
        }
    }
}

void settle_writes_for(const QueryCache& query) {
    if (query.watches && !query.world->frozen) settle_writes(query.data());
}

} // namespace

QueryCache::QueryCache(WorldData& data, std::vector<QueryTerm> query_terms) : terms(std::move(query_terms)) {
    world = &data;
    for (const QueryTerm& term : terms) {
        run_words += term.handed() ? 1U : 0U;
        has_sparse |= term.sparse();
        hands_sparse |= term.sparse() && term.handed();
        watches |= term.kind == TermKind::Changed;
    }
    for (const auto& table : data.tables_of_kind(TableKind::Entities)) consider(*table);
}

std::size_t QueryCache::place_of(const Table& table) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(tables, table.key, {}, &Table::key) - tables.begin());
}

void QueryCache::consider(Table& table) {
    for (const QueryTerm& term : terms) {
        if (term.sparse() || term.kind == TermKind::Optional) continue;
        if ((term.component->column_in(table.id) != nullptr) != term.needed()) return;
    }
    const auto place = static_cast<std::ptrdiff_t>(place_of(table));
    tables.insert(tables.begin() + place, &table);
    words.insert(words.begin() + place * static_cast<std::ptrdiff_t>(run_words), run_words, RunWord{});
    runs = {words.data(), words.data() + words.size()};
    accepted.resize(std::max<std::size_t>(accepted.size(), table.id + 1));
    accepted[table.id] = 1;
    accepts = accepted.data();
    accepts_count = static_cast<std::uint32_t>(accepted.size());
    table.queries.push_back(this);
    refresh(table);
}

void QueryCache::refresh(const Table& table) {
    RunWord* run = &words[place_of(table) * run_words];
    run->count = &table.count;
    write_run(table, 0, run);
}

void QueryCache::write_run(const Table& table, std::uint32_t row, RunWord* run) const {
    run[1].entities = table.entities + row;
    run += run_header;
    for (const QueryTerm& term : terms) {
        if (!term.handed()) continue;
        const Column* column = term.component->column_in(table.id);
        (run++)->data = column != nullptr ? column->at(row) : nullptr;
    }
}

bool QueryCache::examine(Entity entity, Version since, RunWord* run) const {
    const WorldData& state = data();
    const Slot slot = state.slot_of(entity);
    const StagedEntity* staged = staged_entity(state, slot);
    const Slot home = staged != nullptr ? staged->home : slot;
    if (!accepts_table(table_of(home))) return false;
    for (const QueryTerm& term : terms) {
        if (term.kind == TermKind::Optional) continue;
        if (staged != nullptr && latest_change(state, *staged, *term.component) != nullptr) return false;
        if (term.sparse() && (term.component->set_row(entity) != 0) != term.needed()) return false;
        if (term.kind != TermKind::Changed) continue;
        const Place place = find_at_home(*term.component, entity, home);
        const Table& table = term.sparse() ? *term.component->set : *state.tables[table_of(home)];
        if (!table.touched(*place.column, place.row >> block_shift, since)) return false;
    }
    if (run == nullptr) return true;
    run += run_header;
    for (const QueryTerm& term : terms) {
        if (!term.handed()) continue;
        const Place place =
            staged != nullptr ? locate(state, entity, *term.component) : find_at_home(*term.component, entity, home);
        (run++)->data = grant(state, place, term.access);
    }
    return true;
}

QueryCache& query_for(WorldData& world, std::vector<QueryTerm> terms) {
    const Component* disabled = &world.component(type_of<Disabled>());
    if (std::ranges::count(terms, disabled, &QueryTerm::component) == 0)
        terms.push_back({disabled, TermKind::Without, Access::Read});
    std::vector<std::uint64_t> key;
    for (const QueryTerm& term : terms)
        key.insert(key.end(), {key_of(*term.component->type), static_cast<std::uint64_t>(term.kind),
                               static_cast<std::uint64_t>(term.access)});
    if (const auto found = world.queries_by_terms.find(key); found != world.queries_by_terms.end())
        return *found->second;

    const bool writes = std::ranges::count(terms, Access::Write, &QueryTerm::access) > 0;
    QueryCache& made =
        *world.queries_by_terms.emplace(key, std::make_unique<QueryCache>(world, std::move(terms))).first->second;
    if (writes) world.writing_queries.push_back(&made);
    return made;
}

QueryState& find_query(WorldState& state, const QueryShape& shape) {
    WorldData& world = data_of(state);
    const std::span<const TermShape> shapes(shape.terms, shape.count);
    // A simulation has an outbox only while a tick system holds the whole of it.
    if (world.outbox != nullptr && world.role() == Role::Simulation &&
        std::ranges::count(shapes, TermKind::Changed, &TermShape::kind) > 0)
        throw Error("a tick system made a query with Changed<>, which depends on history; only frame systems may");
    const auto index = static_cast<std::size_t>(*shape.index);
    if (index < world.queries.size() && world.queries[index] != nullptr) return *world.queries[index];

    world.require_unfrozen("make a new query");
    std::vector<QueryTerm> terms;
    for (const TermShape& term : shapes)
        terms.push_back({&world.component(type_info(*term.type)), term.kind, term.access});
    QueryCache& query = query_for(world, std::move(terms));
    if (index != 0) {
        world.queries.resize(std::max(world.queries.size(), index + 1));
        world.queries[index] = &query;
    }
    return query;
}

Version advance_version(WorldState& state) {
    WorldData& world = data_of(state);
    world.require_unfrozen("track changes");
    settle_writes(world);
    // Loops that are open go on writing under the stamps that they already have, so this version cannot end yet.
    if (world.loops == 0) world.version = Version{static_cast<std::uint64_t>(world.version) + 1};
    return Version{static_cast<std::uint64_t>(world.version) - 1};
}

void scan_matches(QueryCache& query, Version since, FunctionRef<bool(std::span<const Entity>)> visit) {
    const auto visit_all = [&](Runs runs) {
        for (const RunWord* run = runs.next; run != runs.end; run += query.run_words)
            if (*run->count > 0 && !visit(std::span(run[1].entities, *run->count))) return false;
        return runs.next != runs.end;
    };
    if (!query.has_sparse && !query.watches && !query.world->has_staged) {
        visit_all(query.runs);
        return;
    }
    settle_writes_for(query);
    Cursor* cursor = open_cursor(query, since, Access::Read);
    const Finally close([&] { close_cursor(cursor); });
    while (visit_all(gather_runs(*cursor))) {
    }
}

std::size_t count_matches(QueryState& query, Version since) {
    std::size_t count = 0;
    scan_matches(cache_of(query), since, [&](std::span<const Entity> entities) {
        count += entities.size();
        return true;
    });
    return count;
}

Entity first_match(QueryState& query, Version since) {
    Entity first;
    scan_matches(cache_of(query), since, [&](std::span<const Entity> entities) {
        first = entities[0];
        return false;
    });
    return first;
}

Entity only_match(QueryState& query, Version since) {
    const std::size_t count = count_matches(query, since);
    if (count != 1)
        throw Error(concat("single() needs exactly one match, and ", describe(cache_of(query)), " has ", count));
    return first_match(query, since);
}

bool matches(QueryState& query, Entity entity, Version since) {
    settle_writes_for(cache_of(query));
    return cache_of(query).examine(entity, since, nullptr);
}

void refuse_mismatch(QueryState& query, Entity entity) {
    cache_of(query).data().require_alive(entity, "get a component of");
    throw Error(
        concat("entity ", entity, " does not match ", describe(cache_of(query)), "; use try_get where it may not"));
}

} // namespace weft::detail
