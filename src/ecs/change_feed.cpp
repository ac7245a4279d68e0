#include <weft/ecs/detail/change_feed.hpp>

#include "query_cache.hpp"

namespace weft::detail {
namespace {

using ChangeReport = FunctionRef<void(Entity, std::size_t)>;

struct FollowedColumn {
    const Column* column = nullptr;
    std::size_t type = 0;
    std::vector<std::byte> copy; ///< Empty unless the type is trivial.
};

/// A table as it was at the last poll.
struct FollowedTable {
    const Table* table = nullptr;
    std::vector<FollowedColumn> columns;
    std::vector<Entity> entities;

    void poll(Version since, ChangeReport report) {
        for (std::size_t row = table->count; row < entities.size(); ++row) report(entities[row], ChangeFeed::any_type);
        const auto kept = std::min(static_cast<std::uint32_t>(entities.size()), table->count);
        entities.resize(table->count);
        for (FollowedColumn& followed : columns)
            if (followed.column->type->trivial) followed.copy.resize(table->count * followed.column->stride);

        for (std::uint32_t block = 0; block < blocks_in(table->count); ++block) {
            const std::uint32_t first = block << block_shift;
            const std::uint32_t end = first + rows_in_block(block, table->count);
            const bool rearranged = end > kept || table->stamps[block] > since;
            if (rearranged) poll_entities(first, end, report);
            for (FollowedColumn& followed : columns)
                if (rearranged || table->touched(*followed.column, block, since))
                    poll_values(followed, first, end, report);
        }
    }

    void poll_entities(std::uint32_t first, std::uint32_t end, ChangeReport report) {
        for (std::uint32_t row = first; row < end; ++row) {
            const Entity before = std::exchange(entities[row], table->entities[row]);
            if (before == entities[row]) continue;
            if (before) report(before, ChangeFeed::any_type);
            report(entities[row], ChangeFeed::any_type);
        }
    }

    void poll_values(FollowedColumn& followed, std::uint32_t first, std::uint32_t end, ChangeReport report) const {
        const Column& column = *followed.column;
        if (!column.type->trivial) {
            for (std::uint32_t row = first; row < end; ++row) report(entities[row], followed.type);
            return;
        }
        std::byte* const copy = followed.copy.data();
        const std::size_t size = (end - first) * column.stride;
        if (std::memcmp(copy + first * column.stride, column.at(first), size) == 0) return;
        for (std::uint32_t row = first; row < end; ++row)
            if (std::memcmp(copy + row * column.stride, column.at(row), column.stride) != 0)
                report(entities[row], followed.type);
        std::memcpy(copy + first * column.stride, column.at(first), size);
    }
};

} // namespace

struct ChangeFeed::Parts {
    std::vector<const TypeInfo*> types;
    std::vector<FollowedTable> followed;
    std::size_t tables_seen = 0;
    std::size_t sets_seen = 0;
    Version since{};

    void consider(const Table* table) {
        if (table == nullptr) return;
        FollowedTable candidate{table};
        bool wanted = false;
        for (const Column& column : table->parts) {
            const auto found = std::ranges::find(types, column.type);
            if (found == types.end()) continue;
            wanted = true;
            if (column.stride > 0)
                candidate.columns.push_back({&column, static_cast<std::size_t>(found - types.begin())});
        }
        if (wanted) followed.push_back(std::move(candidate));
    }
};

ChangeFeed::ChangeFeed(std::vector<const TypeInfo*> types) : parts_(std::make_unique<Parts>()) {
    parts_->types = std::move(types);
}

ChangeFeed::~ChangeFeed() = default;

void ChangeFeed::poll(const World& world, FunctionRef<void(Entity, std::size_t)> report) {
    WorldData& data = data_of(world);
    data.require_no_loop("follow changes");
    while (parts_->tables_seen < data.tables.size()) parts_->consider(data.tables[parts_->tables_seen++]);
    while (parts_->sets_seen < data.sparse_sets.size()) parts_->consider(data.sparse_sets[parts_->sets_seen++]);
    const Version since = std::exchange(parts_->since, advance_version(data));
    for (FollowedTable& table : parts_->followed) table.poll(since, report);
}

} // namespace weft::detail
