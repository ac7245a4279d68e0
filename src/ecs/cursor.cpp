// Gathers the runs of a loop that cannot simply take whole tables.

#include "query_cache.hpp"

#include <weft/core/detail/per_thread.hpp>

namespace weft::detail {

struct Cursor {
    struct Position {
        std::size_t table = 0;
        std::uint32_t row = 0;
    };

    static constexpr std::size_t max_runs = 64;

    QueryCache* query = nullptr;
    Version since{};
    Access access = Access::Write;
    const Table* driver = nullptr; ///< The sparse set that is walked, if the tables are not.
    Position at;
    /// How far to look ahead. A loop that changes the world at every step would waste all of it but one.
    std::size_t reach = max_runs;
    std::size_t runs = 0;
    std::array<Position, max_runs> starts;
    std::array<std::uint32_t, max_runs> counts{};
    std::vector<RunWord> words;

    RunWord* next_run() { return &words[runs * query->run_words]; }

    void keep_run(const Table& table, std::uint32_t count) {
        RunWord* run = next_run();
        run[0].count = &(counts[runs] = count);
        run[1].entities = table.entities + at.row;
        starts[runs++] = at;
    }

    void take_row(const Table& table) {
        if (query->examine(table.entities[at.row], since, access == Access::Write ? next_run() : nullptr))
            keep_run(table, 1);
        ++at.row;
    }

    /// Takes rows that need no look at each entity.
    void take_rows(const Table& table, std::uint32_t end) {
        if (query->watches) end = std::min(end, ((at.row >> block_shift) + 1) << block_shift);
        const auto unchanged = [&](const QueryTerm& term) {
            return term.kind == TermKind::Changed && !term.sparse() &&
                   !table.touched(*term.component->column_in(table.id), at.row >> block_shift, since);
        };
        if (std::ranges::none_of(query->terms, unchanged)) {
            query->write_run(table, at.row, next_run());
            keep_run(table, end - at.row);
            if (access == Access::Write) stamp_rows(table, end);
        }
        at.row = end;
    }

    void stamp_rows(const Table& table, std::uint32_t end) const {
        for (const QueryTerm& term : query->terms) {
            Column* column = term.access == Access::Write ? term.component->column_in(table.id) : nullptr;
            if (column == nullptr) continue;
            // A loop that is interrupted often asks for the rest of its table each time.
            if (end - at.row > 4 * block_rows)
                stamp(column->all_stamped, query->world->version);
            else
                for (std::uint32_t block = at.row >> block_shift; block < blocks_in(end); ++block)
                    stamp(column->stamps[block], query->world->version);
        }
    }

    /// Where the rows from here that are known to match, and to lie side by side, end.
    [[nodiscard]] std::uint32_t clear_end(const Table& table) const {
        if (!query->has_sparse && at.row >= table.hidden_end) return table.count;
        if (query->hands_sparse) return at.row;
        const std::uint32_t limit = std::min(table.count, at.row + static_cast<std::uint32_t>(4 * reach));
        std::uint32_t end = at.row;
        for (; end < limit; ++end) {
            const Entity entity = table.entities[end];
            if (table_of(query->world->slots[entity.index()]) != table.id) break;
            if (query->has_sparse && !query->examine(entity, since, nullptr)) break;
        }
        return end;
    }

    void gather_from_tables() {
        while (runs < reach && at.table < query->tables.size()) {
            const Table& table = *query->tables[at.table];
            if (at.row >= table.count)
                at = {at.table + 1, 0};
            else if (const std::uint32_t end = clear_end(table); end > at.row)
                take_rows(table, end);
            else
                take_row(table);
        }
    }
};

namespace {

/// Cursors are reused, so that a steady tick allocates nothing. Loops on several threads may share a query.
std::vector<std::unique_ptr<Cursor>>& spare_cursors() {
    return per_thread<std::vector<std::unique_ptr<Cursor>>>();
}

/// The smallest sparse set that every match is in, unless the tables hold fewer still.
const Table* choose_driver(const QueryCache& query) {
    const Table* smallest = nullptr;
    for (const QueryTerm& term : query.terms)
        if (term.sparse() && term.needed() && (smallest == nullptr || term.component->set->count < smallest->count))
            smallest = term.component->set;
    if (smallest == nullptr) return nullptr;
    std::size_t rows = 0;
    for (const Table* table : query.tables) {
        rows += table->count;
        if (rows > smallest->count) return smallest;
    }
    return nullptr;
}

} // namespace

Cursor* open_cursor(QueryState& query, Version since, Access access) {
    auto& spare = spare_cursors();
    if (spare.empty()) spare.push_back(std::make_unique<Cursor>());
    Cursor& cursor = *spare.back();
    cursor.query = &cache_of(query);
    cursor.since = since;
    cursor.access = access;
    cursor.driver = choose_driver(*cursor.query);
    cursor.at = {};
    cursor.reach = access == Access::Write ? Cursor::max_runs / 4 : 1;
    cursor.words.resize(std::max(cursor.words.size(), Cursor::max_runs * cursor.query->run_words));
    Cursor* opened = spare.back().release();
    spare.pop_back();
    return opened;
}

void close_cursor(Cursor* cursor) noexcept {
    spare_cursors().emplace_back(cursor);
}

Runs gather_runs(Cursor& cursor) {
    cursor.runs = 0;
    if (cursor.driver == nullptr)
        cursor.gather_from_tables();
    else
        while (cursor.runs < cursor.reach && cursor.at.row < cursor.driver->count) cursor.take_row(*cursor.driver);
    cursor.reach = std::min(2 * cursor.reach, Cursor::max_runs);
    return {cursor.words.data(), cursor.words.data() + cursor.runs * cursor.query->run_words};
}

Cursor* resume_after(QueryState& query, Cursor* cursor, const RunWord* run, std::size_t rows_done) {
    const std::size_t run_words = cache_of(query).run_words;
    if (cursor != nullptr) {
        cursor->at = cursor->starts[static_cast<std::size_t>(run - cursor->words.data()) / run_words];
    } else {
        cursor = open_cursor(query, {});
        cursor->at = {static_cast<std::size_t>(run - query.runs.next) / run_words, 0};
    }
    cursor->at.row += static_cast<std::uint32_t>(rows_done);
    cursor->reach = 1;
    return cursor;
}

} // namespace weft::detail
