#include "json_roster.hpp"
#include "json_save.hpp"
#include "names.hpp"
#include "save_body.hpp"

#include <weft/core/text.hpp>
#include <weft/ecs/detail/tick_order.hpp>

#include <algorithm>
#include <array>

namespace weft::detail {
namespace {

Value row_of(Value column, std::size_t row) {
    return {column.type(), column.data() + (column.type().tag ? 0 : row * column.type().size)};
}

class JsonLoader {
public:
    JsonLoader(JsonNode save, std::size_t file_size, const World& live)
        : save_(save), finder_(&live), roster_(save, losses_),
          placer_(losses_, {.find_entity = [this](std::string_view text) { return roster_.resolve(text); },
                            .allowance = allowance_for_text(file_size)}),
          world_(roster_.indices()) {}

    Loaded run() && {
        each_in("versions", [&](JsonNode node) { placer_.set_version(node.key(), require_count(node)); });
        for (std::uint32_t member = 0; member < roster_.members().size(); ++member) sort_into_groups(member);
        order_rows();
        for (const Group& group : groups_) load_group(group);
        if (!roster_.free().empty()) world_.add_rows(TableKind::Free, {}, roster_.free().size(), roster_.free());
        each_in("events", [&](JsonNode node) { load_events(node); });
        each_in("resources", [&](JsonNode node) { load_resource(node); });

        Loaded loaded{std::move(world_).finish(), {.unplaced = losses_.entries()}};
        each_in("absent_resources", [&](JsonNode name) {
            if (!name.is(JsonKind::Text))
                fail_at(name.line(), concat("'absent_resources' lists ", excerpt(name), ", which is no type's name"));
            remember_absent(loaded.world, finder_, name.text());
        });
        set_last_tick_order(loaded.world, systems());
        std::ranges::sort(loaded.report.unplaced, {},
                          [](const Unplaced& entry) { return std::tie(entry.line, entry.place, entry.cause); });
        return loaded;
    }

private:
    using Types = std::vector<const TypeInfo*>;

    struct Row {
        std::uint64_t rank; ///< Its place in a stated order, or else its index, after all of those.
        std::uint32_t member;
        std::uint32_t first_cell;
    };

    /// What will be one table.
    struct Group {
        TableKind kind;
        Types types;
        std::vector<Row> rows;
        std::vector<std::uint32_t> cells; ///< For each row, the node of each type.
    };

    struct Cell {
        const TypeInfo* type;
        std::uint32_t node;
    };

    template <class Visit>
    void each_in(std::string_view section, const Visit& visit) const {
        if (const std::optional<JsonNode> found = save_.find(section))
            for (const JsonNode node : *found) visit(node);
    }

    void lose(JsonNode node, std::string_view cause, std::size_t count = 1) {
        losses_.add({std::string(node.key()), std::string(cause), count, node.line()}, cause);
    }

    const TypeInfo* type_for(JsonNode node, std::size_t count = 1) {
        const Result<const TypeInfo*>& found = finder_.find(node.key());
        if (found) return *found;
        lose(node, found.error().what(), count);
        return nullptr;
    }

    void sort_into_groups(std::uint32_t member) {
        const JsonRoster::Member& entity = roster_.members()[member];
        cells_.clear();
        for (const JsonNode node : entity.node) {
            const TypeInfo* type = type_for(node);
            if (type == nullptr || type == parent_type_ || type == children_type_) continue;
            if (std::ranges::find(cells_, type, &Cell::type) == cells_.end())
                cells_.push_back({type, node.index()});
            else
                lose(node, given_twice);
        }
        if (entity.parent.entity) cells_.push_back({parent_type_, 0});
        if (entity.children.first) cells_.push_back({children_type_, 0});

        const auto is_sparse = [](const Cell& cell) { return cell.type->storage == Storage::Sparse; };
        for (const Cell& cell : cells_)
            if (is_sparse(cell)) add_row(TableKind::Sparse, {&cell, 1}, member);
        std::erase_if(cells_, is_sparse);
        std::ranges::sort(cells_, {}, [](const Cell& cell) { return cell.type->id; });
        add_row(TableKind::Entities, cells_, member);
    }

    void add_row(TableKind kind, std::span<const Cell> cells, std::uint32_t member) {
        key_.clear();
        for (const Cell& cell : cells) key_.push_back(cell.type);
        const auto [found, is_new] = group_of_.try_emplace(key_, groups_.size());
        if (is_new) groups_.push_back({.kind = kind, .types = key_});
        Group& group = groups_[found->second];
        const std::uint64_t rank = std::uint64_t{1} << 32U | roster_.members()[member].handle.index();
        group.rows.push_back({rank, member, static_cast<std::uint32_t>(group.cells.size())});
        for (const Cell& cell : cells) group.cells.push_back(cell.node);
    }

    /// For each member, 1 more than its place in the list, or 0.
    [[nodiscard]] std::vector<std::uint32_t> ranks_in(JsonNode list) const {
        std::vector<std::uint32_t> ranks(roster_.members().size());
        for (std::uint32_t rank = 1; const JsonNode node : list)
            if (const std::optional<std::uint32_t> member = roster_.find(node)) ranks[*member] = rank++;
        return ranks;
    }

    static void apply_ranks(Group& group, std::span<const std::uint32_t> ranks) {
        for (Row& row : group.rows)
            if (ranks[row.member] > 0) row.rank = ranks[row.member];
    }

    void order_rows() {
        if (const std::optional<JsonNode> list = save_.find("order")) {
            const std::vector<std::uint32_t> ranks = ranks_in(*list);
            for (Group& group : groups_)
                if (group.kind == TableKind::Entities) apply_ranks(group, ranks);
        }
        each_in("sparse_order", [&](JsonNode list) {
            require_kind(list, JsonKind::Array, "an order");
            const Result<const TypeInfo*>& type = finder_.find(list.key());
            if (!type || (*type)->storage != Storage::Sparse) return;
            // Taken out, so that a repeated key costs nothing.
            if (const auto group = group_of_.extract(Types{*type}))
                apply_ranks(groups_[group.mapped()], ranks_in(list));
        });
        for (Group& group : groups_)
            if (!std::ranges::is_sorted(group.rows, {}, &Row::rank)) std::ranges::sort(group.rows, {}, &Row::rank);
    }

    void load_group(const Group& group) {
        std::vector<Entity> handles;
        handles.reserve(group.rows.size());
        for (const Row& row : group.rows) handles.push_back(roster_.members()[row.member].handle);
        const std::vector<Value> columns = world_.add_rows(group.kind, group.types, handles.size(), handles);
        for (std::size_t index = 0; index < group.rows.size(); ++index) {
            const Row& row = group.rows[index];
            for (std::size_t column = 0; column < columns.size(); ++column) {
                const Value value = row_of(columns[column], index);
                if (&value.type() == parent_type_)
                    value.as<Parent>() = roster_.members()[row.member].parent;
                else if (&value.type() == children_type_)
                    value.as<Children>() = roster_.members()[row.member].children;
                else
                    placer_.place({save_.tree(), group.cells[row.first_cell + column]}, value);
            }
        }
    }

    void load_events(JsonNode list) {
        require_kind(list, JsonKind::Array, "the events of a type");
        const std::size_t count = list.count();
        const TypeInfo* type = count == 0 ? nullptr : type_for(list, count);
        if (type == nullptr) return;
        const std::vector<Value> columns =
            world_.add_rows(TableKind::Events, std::array{&type_of<EventTurn>(), type}, count);
        for (std::size_t row = 0; const JsonNode entry : list) {
            require_kind(entry, JsonKind::Object, "an event");
            require_keys(entry, {"system", "last_tick", "event"});
            auto& turn = row_of(columns[0], row).as<EventTurn>();
            if (const auto system = entry.find("system")) turn.system = require_count(*system);
            if (const auto last_tick = entry.find("last_tick")) placer_.place(*last_tick, value_of(turn.last_tick));
            if (const auto event = entry.find("event")) placer_.place(*event, row_of(columns[1], row));
            ++row;
        }
    }

    [[nodiscard]] std::vector<std::string> systems() const {
        std::vector<std::string> names;
        each_in("systems", [&](JsonNode name) {
            if (!name.is(JsonKind::Text))
                fail_at(name.line(), concat("'systems' lists ", excerpt(name), ", which is no system's name"));
            if (names.size() == max_schema_types)
                fail_at(name.line(), concat("'systems' is too long: the limit is ", max_schema_types));
            names.emplace_back(name.text());
        });
        return names;
    }

    void load_resource(JsonNode node) {
        const TypeInfo* type = type_for(node);
        if (type == nullptr) return;
        if (type->view || std::ranges::find(resources_, type) != resources_.end()) {
            lose(node, type->view ? now_of_the_view : given_twice);
            return;
        }
        resources_.push_back(type);
        placer_.place(node, world_.add_rows(TableKind::Resource, {&type, 1}, 1)[0]);
    }

    const TypeInfo* const parent_type_ = &type_of<Parent>();
    const TypeInfo* const children_type_ = &type_of<Children>();
    JsonNode save_;
    TypeFinder finder_;
    Losses losses_;
    JsonRoster roster_;
    Placer placer_;
    LoadingWorld world_;
    std::vector<Group> groups_;
    std::map<Types, std::size_t> group_of_;
    Types resources_;
    // Scratch, kept for its memory.
    std::vector<Cell> cells_;
    Types key_;
};

} // namespace

Loaded load_json(std::span<const std::byte> file, const World& live) {
    const JsonTree tree = parse_json_save(file);
    return JsonLoader(tree.root(), file.size(), live).run();
}

} // namespace weft::detail
