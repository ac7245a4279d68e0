#include "profiler_views.hpp"

#include <weft/core/text.hpp>
#include <weft/ecs/detail/tables.hpp>
#include <weft/sim/simulation.hpp>

#include <algorithm>
#include <fstream>
#include <tuple>
#include <unordered_set>

namespace weft::detail {
namespace {

std::string table_title(const TableView& table) {
    std::string types;
    for (const ConstValue column : std::span(table.columns).subspan(table.kind == TableKind::Events ? 1 : 0)) {
        const std::string_view name = column.type().name;
        types += concat(types.empty() ? "" : ", ", name.starts_with("weft::") ? name.substr(6) : name);
    }
    switch (table.kind) {
    case TableKind::Sparse: return types + " (sparse)";
    case TableKind::Free: return "free handles";
    case TableKind::Events: return types + " (events)";
    case TableKind::Resource: return types + " (resource)";
    case TableKind::Entities: break;
    }
    return types.empty() ? "no components" : types;
}

std::size_t add_tables(const World& world, std::string_view prefix, std::vector<TableUse>& tables) {
    std::unordered_set<const std::byte*> counted;
    const auto once = [&](const std::byte* shared) { return counted.insert(shared).second; };
    std::size_t total = 0;
    for (const TableView& table : tables_of(world)) {
        std::size_t bytes = table.entities.size_bytes();
        for (const ConstValue column : table.columns) {
            const TypeInfo& type = column.type();
            if (!type.tag) bytes += type.size * table.rows;
            if (type.reflected && !type.trivial) bytes += heap_bytes(column, table.rows, once);
        }
        tables.push_back({concat(prefix, table_title(table)), table.rows, bytes});
        total += bytes;
    }
    return total;
}

std::optional<std::size_t> resident_bytes() {
    std::ifstream status("/proc/self/status");
    std::size_t kibibytes = 0;
    for (std::string word; status >> word;)
        if (word == "VmRSS:" && status >> kibibytes) return kibibytes * 1024;
    return {};
}

} // namespace

MemoryUse MemoryUse::of(Simulation& simulation) {
    MemoryUse use;
    use.simulation = add_tables(simulation.world(), "", use.tables);
    use.view = add_tables(simulation.view(), "view: ", use.tables);
    use.process = resident_bytes();
    std::ranges::sort(use.tables, std::greater(),
                      [](const TableUse& table) { return std::tie(table.bytes, table.name); });
    return use;
}

} // namespace weft::detail
