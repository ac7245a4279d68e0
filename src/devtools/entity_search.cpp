#include "entity_search.hpp"

#include "words.hpp"

#include <algorithm>

namespace weft::detail {
namespace {

/// A word that the components of a table do not answer for all its rows.
struct OpenWord {
    std::string_view text;
    std::optional<Entity> handle;
    bool any_generation = false;
    std::vector<const TypeInfo*> sparse; ///< The sparse components that it names.

    [[nodiscard]] bool is_id_of(Entity entity) const {
        return handle && handle->index() == entity.index() &&
               (any_generation || handle->generation() == entity.generation());
    }
};

bool word_names(const TypeInfo& type, std::string_view word) {
    // Every engine type would match "e" by its namespace.
    return mentions(word.find(':') == std::string_view::npos ? short_name(type.name) : type.name, word);
}

OpenWord open_word(const std::string& text, std::span<const TableView> tables) {
    OpenWord word{text, typed_entity(text)};
    word.any_generation = !word.handle;
    if (word.any_generation) word.handle = typed_entity(text + "v1");
    if (word.handle == Entity{}) word.handle.reset();
    for (const TableView& table : tables)
        if (table.kind == TableKind::Sparse && word_names(table.columns.front().type(), text))
            word.sparse.push_back(&table.columns.front().type());
    return word;
}

/// The components that may name a row of this table.
std::vector<std::pair<const TypeInfo*, const Field*>> name_fields(std::span<const TableView> tables,
                                                                  const TableView& table) {
    std::vector<std::pair<const TypeInfo*, const Field*>> fields;
    for (const TableView& each : tables) {
        if (&each != &table && each.kind != TableKind::Sparse) continue;
        for (const ConstValue& column : each.columns)
            if (const Field* field = naming_field(column.type())) fields.emplace_back(&column.type(), field);
    }
    return fields;
}

} // namespace

void EntitySearch::ask(Role world, std::string_view search) {
    std::vector<std::string> words = search_words(search);
    if (world == role_ && words == words_) return;
    *this = {};
    role_ = world;
    words_ = std::move(words);
}

bool EntitySearch::advance(const World& world) {
    const std::vector<TableView> tables = tables_of(world);
    std::size_t budget = rows_per_slice;
    for (; table_ < tables.size(); ++table_, row_ = 0) {
        const TableView& table = tables[table_];
        if (table.kind != TableKind::Entities || row_ >= table.rows) continue;
        const std::size_t rows = std::min(budget, table.rows - row_);
        scan(world, tables, table, rows);
        budget -= rows;
        row_ += rows;
        if (row_ < table.rows) return false;
    }
    end_round();
    return true;
}

void EntitySearch::scan(const World& world, std::span<const TableView> tables, const TableView& table,
                        std::size_t rows) {
    const auto has_column = [&](const auto& wanted) {
        return std::ranges::any_of(table.columns, [&](ConstValue column) { return wanted(column.type()); });
    };
    if (words_.empty() && has_column([](const TypeInfo& type) { return &type == &type_of<Parent>(); })) return;

    std::vector<OpenWord> open;
    for (const std::string& word : words_)
        if (!has_column([&](const TypeInfo& type) { return word_names(type, word); }))
            open.push_back(open_word(word, tables));
    const auto names = name_fields(tables, table);

    for (const Entity entity : table.entities.subspan(row_, rows)) {
        const auto matches = [&](const OpenWord& word) {
            const auto has = [&](const TypeInfo* type) { return read_component(world, entity, *type).has_value(); };
            const auto is_named = [&](const auto& name) {
                const std::optional<ConstValue> component = read_component(world, entity, *name.first);
                return component && mentions(component->field(*name.second).as_text(), word.text);
            };
            return word.is_id_of(entity) || std::ranges::any_of(word.sparse, has) ||
                   std::ranges::any_of(names, is_named);
        };
        if (std::ranges::all_of(open, matches)) keep(entity);
    }
}

void EntitySearch::keep(Entity entity) {
    if (entity.index() >= by_index_.size()) by_index_.resize(entity.index() + std::size_t{1});
    by_index_[entity.index()] = entity;
}

void EntitySearch::end_round() {
    std::erase(by_index_, Entity{});
    found_.swap(by_index_);
    by_index_.clear();
    table_ = row_ = 0;
    answered_ = true;
}

} // namespace weft::detail
