#include "save_body.hpp"

#include "names.hpp"
#include <weft/save/detail/json_tree.hpp>

#include <weft/core/codec.hpp>
#include <weft/core/detail/type_record.hpp>
#include <weft/core/text.hpp>
#include <weft/ecs/detail/absent_resources.hpp>
#include <weft/ecs/detail/tick_order.hpp>

#include <algorithm>
#include <array>

namespace weft::detail {
namespace {

/// A kind's code in a file is its place here.
constexpr std::array table_codes{TableKind::Entities, TableKind::Sparse, TableKind::Free, TableKind::Events,
                                 TableKind::Resource};
// Tables of names alone.
constexpr std::size_t absent_resources_code = 5;
constexpr std::size_t systems_code = 6;

constexpr std::size_t max_unlisted_indices = std::size_t{1} << 24U;
constexpr std::size_t max_table_bytes = std::size_t{8} << 30U;

struct WrittenColumn {
    const TypeInfo* type;
    std::size_t rows;
    std::size_t offset;
};

/// Containers can pass the limits of `decode`, which is better known now than when the save is needed.
void require_loadable(std::span<const std::byte> body, std::span<const WrittenColumn> columns) {
    ByteReader reader(body);
    for (const WrittenColumn& column : columns) {
        if (record_of(*column.type).layout.flat) continue;
        static_cast<void>(reader.read_bytes(column.offset - reader.offset()));
        OwnedValue scratch(*column.type);
        try {
            for (std::size_t row = 0; row < column.rows; ++row) decode(scratch.get(), reader);
        } catch (const Error& error) {
            throw Error(concat("cannot save ", column.type->name, ", because it would not load: ", error.what()));
        }
    }
}

bool has_right_shape(const StoredTable& table) {
    switch (table.kind) {
    case TableKind::Sparse: return table.columns.size() == 1;
    case TableKind::Free: return table.columns.empty();
    case TableKind::Events: return table.columns.size() == 2;
    case TableKind::Resource: return table.columns.size() == 1 && table.rows == 1;
    default: return true;
    }
}

} // namespace

std::vector<std::byte> write_body(const World& world) {
    if (world.role() == Role::View) throw Error("cannot save a view world: only the simulation is a value");
    const std::vector<TableView> tables = tables_of(world);
    Schema schema;
    std::size_t in_memory = 0;
    for (const TableView& table : tables) {
        in_memory += table.entities.size_bytes();
        for (const ConstValue column : table.columns) {
            schema.add(column.type());
            in_memory += table.rows * column.type().size;
        }
    }
    if (in_memory > max_table_bytes) throw Error("is too large: its tables pass the limit of 8 GiB");

    ByteWriter writer;
    writer.reserve(std::min(in_memory + in_memory / 8, max_body_size));
    std::vector<WrittenColumn> written;
    schema.write(writer);
    writer.write_varint(indices_used(world));
    const std::vector<const TypeInfo*> absent = absent_resources(world);
    const bool has_events = std::ranges::count(tables, TableKind::Events, &TableView::kind) > 0;
    const std::span<const std::string> systems = has_events ? last_tick_order(world) : std::span<const std::string>();
    writer.write_varint(tables.size() + (absent.empty() ? 0 : 1) + (systems.empty() ? 0 : 1));
    for (const TableView& table : tables) {
        writer.write_varint(static_cast<std::size_t>(std::ranges::find(table_codes, table.kind) - table_codes.begin()));
        writer.write_varint(table.rows);
        writer.write_varint(table.columns.size());
        for (const ConstValue column : table.columns) writer.write_varint(schema.add(column.type()));
        // Differences, since those of handles issued in a row compress to nothing.
        std::byte* to = writer.extend(table.entities.size_bytes()).data();
        for (std::uint64_t previous = 0; const Entity entity : table.entities) {
            const std::uint64_t step = entity.bits() - std::exchange(previous, entity.bits());
            to = static_cast<std::byte*>(std::memcpy(to, &step, sizeof step)) + sizeof step;
        }
        for (const ConstValue column : table.columns) {
            written.push_back({&column.type(), table.rows, writer.bytes().size()});
            encode(column, writer, table.rows);
        }
    }
    if (!absent.empty()) {
        writer.write_varint(absent_resources_code);
        writer.write_varint(absent.size());
        for (const TypeInfo* type : absent) writer.write_text(type->name);
    }
    if (!systems.empty()) {
        writer.write_varint(systems_code);
        writer.write_varint(systems.size());
        for (const std::string& system : systems) writer.write_text(system);
    }
    require_loadable(writer.bytes(), written);
    return std::move(writer).take();
}

BodyReader::BodyReader(std::span<const std::byte> body) : bytes_(body), schema_(Schema::read(bytes_)) {
    const std::uint64_t indices = bytes_.read_varint();
    check_indices(indices, bytes_.remaining() / sizeof(Entity));
    indices_ = static_cast<std::uint32_t>(indices);
    tables_left_ = bytes_.read_varint();
}

std::optional<StoredTable> BodyReader::next_table() {
    while (tables_left_ > 0) {
        --tables_left_;
        const std::uint64_t code = bytes_.read_varint();
        if (code == absent_resources_code)
            read_names(absent_resources_, "resources are absent");
        else if (code == systems_code)
            read_names(systems_, "systems are listed");
        else
            return read_table(code);
    }
    if (bytes_.remaining() > 0) bytes_.fail(concat(bytes_.remaining(), " bytes follow the last table"));
    return {};
}

void BodyReader::read_names(std::vector<std::string_view>& names, std::string_view what) {
    const std::uint64_t count = bytes_.read_varint();
    if (count > max_schema_types - names.size())
        bytes_.fail(concat(count, ' ', what, ", and the limit is ", max_schema_types));
    for (std::uint64_t index = 0; index < count; ++index) names.push_back(bytes_.read_text());
}

StoredTable BodyReader::read_table(std::uint64_t code) {
    if (code >= table_codes.size()) bytes_.fail(concat("there is no table of kind ", code));
    StoredTable table{.kind = table_codes[code], .rows = bytes_.read_varint()};
    const std::uint64_t columns = bytes_.read_varint();
    if (columns > schema_.types().size() + 1) bytes_.fail(concat("a table has ", columns, " columns"));
    while (table.columns.size() < columns) table.columns.push_back(schema_.read_place(bytes_));

    const bool has_handles = table.kind != TableKind::Events && table.kind != TableKind::Resource;
    const std::size_t most_rows = has_handles ? bytes_.remaining() / sizeof(Entity) : bytes_.remaining() + 1;
    if (table.rows == 0 || table.rows > most_rows || !has_right_shape(table))
        bytes_.fail(concat("a table of kind ", code, " cannot have ", table.rows, " rows and ", columns, " columns"));
    if (!has_handles) return table;

    table.entities.resize(table.rows);
    for (std::uint64_t bits = 0; Entity & entity : table.entities) {
        bits += bytes_.read<std::uint64_t>();
        entity = Entity::from_bits(bits);
        if (entity.index() >= indices_ || entity.generation() == 0 || entity.role() != Role::Simulation)
            bytes_.fail(concat(entity, " is no handle of a world with ", indices_, " indices"));
    }
    return table;
}

void check_indices(std::uint64_t indices, std::size_t listed, std::size_t line) {
    if (indices <= listed + max_unlisted_indices) return;
    fail_at(line, concat("has handles up to index ", indices - 1, ", and the limit is ", max_unlisted_indices,
                         " more than it lists"));
}

void remember_absent(World& world, TypeFinder& finder, std::string_view name) {
    const Result<const TypeInfo*>& type = finder.find(name);
    if (type && !(*type)->view) remember_resource(world, **type);
}

std::vector<Value> LoadingWorld::add_rows(TableKind kind, std::span<const TypeInfo* const> types, std::size_t rows,
                                          std::span<const Entity> entities) {
    for (const TypeInfo* type : types) {
        if (rows > (max_table_bytes - bytes_) / type->size)
            throw Error(concat("is too large: its ", rows, " of ", type->name, " pass the limit of 8 GiB"));
        bytes_ += rows * type->size;
    }
    return builder_.add_rows(kind, types, rows, entities);
}

} // namespace weft::detail
