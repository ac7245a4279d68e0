#include "names.hpp"
#include "placer.hpp"
#include "save_body.hpp"

#include <weft/ecs/detail/tick_order.hpp>

#include <algorithm>

namespace weft::detail {
namespace {

class BinaryLoader {
public:
    BinaryLoader(std::span<const std::byte> body, const World& live)
        : body_(body), values_(body_.schema(), &live), finder_(&live), world_(body_.indices()) {}

    Loaded run() && {
        while (const std::optional<StoredTable> table = body_.next_table()) load_table(*table);
        Loaded loaded{std::move(world_).finish(), values_.report()};
        for (const auto& [entity, value] : moved_) add_values(loaded.world, entity, std::array{value.get()});
        for (const std::string_view name : body_.absent_resources()) remember_absent(loaded.world, finder_, name);
        set_last_tick_order(loaded.world, {body_.systems().begin(), body_.systems().end()});
        loaded.report.unplaced.insert(loaded.report.unplaced.end(), losses_.entries().begin(), losses_.entries().end());
        return loaded;
    }

private:
    /// Today's type for each column, or null for one that has no place.
    std::vector<const TypeInfo*> column_types(const StoredTable& table) {
        std::vector<const TypeInfo*> types;
        for (const std::uint32_t column : table.columns) {
            const TypeInfo* type = values_.find(column, table.rows);
            std::string_view cause;
            if (type != nullptr && table.kind == TableKind::Resource && type->view) cause = now_of_the_view;
            if (type != nullptr && is_repeat(table, types, type)) cause = given_twice;
            if (!cause.empty()) losses_.add({body_.schema().types()[column].name, std::string(cause), table.rows});
            types.push_back(cause.empty() ? type : nullptr);
        }
        return types;
    }

    /// Two old types can both be former names of one new one.
    bool is_repeat(const StoredTable& table, const std::vector<const TypeInfo*>& earlier, const TypeInfo* type) {
        if (std::ranges::find(earlier, type) != earlier.end()) return true;
        if (table.kind != TableKind::Resource) return false;
        if (std::ranges::find(resources_, type) != resources_.end()) return true;
        resources_.push_back(type);
        return false;
    }

    static bool changed_storage(TableKind kind, const TypeInfo& type) {
        return kind == (type.storage == Storage::Sparse ? TableKind::Entities : TableKind::Sparse);
    }

    void load_table(const StoredTable& table) {
        const std::vector<const TypeInfo*> types = column_types(table);
        std::vector<const TypeInfo*> kept = types;
        std::erase_if(kept,
                      [&](const TypeInfo* type) { return type == nullptr || changed_storage(table.kind, *type); });
        const bool has_table = table.kind == TableKind::Entities || kept.size() == types.size();
        const std::vector<Value> columns =
            has_table ? world_.add_rows(table.kind, kept, table.rows, table.entities) : std::vector<Value>();

        auto column = columns.begin();
        for (std::size_t index = 0; index < types.size(); ++index) {
            const std::uint32_t stored = table.columns[index];
            if (types[index] != nullptr && changed_storage(table.kind, *types[index])) {
                for (const Entity entity : table.entities)
                    values_.read(stored, body_.bytes(), moved_.emplace_back(entity, *types[index]).second.get());
            } else if (types[index] != nullptr && has_table) {
                values_.read(stored, body_.bytes(), *column++, table.rows);
            } else {
                values_.skip(stored, body_.bytes(), table.rows);
            }
        }
    }

    BodyReader body_;
    SchemaReader values_;
    TypeFinder finder_;
    LoadingWorld world_;
    Losses losses_;
    std::vector<const TypeInfo*> resources_;
    /// Components that went between table and sparse storage, which are added once their entities exist.
    std::vector<std::pair<Entity, OwnedValue>> moved_;
};

} // namespace

Loaded load_body(std::span<const std::byte> body, const World& live) {
    return BinaryLoader(body, live).run();
}

} // namespace weft::detail
