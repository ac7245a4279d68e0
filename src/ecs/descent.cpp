// The order in which World::propagate visits entities. It is kept for as long as no row in it has moved.

#include "rows.hpp"

#include <weft/core/text.hpp>

namespace weft::detail {

struct DescentPlan {
    struct Seen {
        Table* table;
        std::uint32_t count;
        std::uint32_t capacity;
    };

    const Component* local = nullptr;
    const Component* global = nullptr;
    const Component* parent = nullptr;
    std::size_t tables_known = 0;
    std::vector<Seen> tables; ///< Those with both components, and those of ancestors that may lie between.
    Version planned{};
    std::vector<Descent> steps;

    [[nodiscard]] bool takes_part(const Table& table) const {
        return local->column_in(table.id) != nullptr && global->column_in(table.id) != nullptr;
    }
};

namespace {

bool is_current(const DescentPlan& plan) {
    return std::ranges::all_of(plan.tables, [&](const DescentPlan::Seen& seen) {
        const Table& table = *seen.table;
        if (table.count != seen.count || table.capacity != seen.capacity) return false;
        const Column* links = plan.parent->column_in(table.id);
        for (std::uint32_t block = 0; block < blocks_in(table.count); ++block)
            if (table.touched(links != nullptr ? *links : table.columns[0], block, plan.planned)) return false;
        return true;
    });
}

/// Goes through rows in order, and takes any ancestor that has not had its turn first.
class Planner {
public:
    Planner(const WorldData& world, DescentPlan& plan) : world_(&world), plan_(&plan), first_row_(world.tables.size()) {
        std::size_t rows = 0;
        for (const DescentPlan::Seen& seen : plan.tables)
            first_row_[seen.table->id] = std::exchange(rows, rows + seen.count);
        nodes_.resize(rows);
    }

    void visit(Slot slot) {
        const std::byte* above = nullptr;
        for (; slot != Slot{}; slot = parent_of(slot)) {
            if (node(slot).planned) {
                above = node(slot).nearest;
                break;
            }
            path_.push_back(slot);
        }
        for (; !path_.empty(); path_.pop_back()) {
            const std::uint32_t table = table_of(path_.back());
            const std::uint32_t row = row_of(path_.back());
            if (plan_->takes_part(*world_->tables[table])) {
                std::byte* global = plan_->global->column_in(table)->at(row);
                plan_->steps.push_back({plan_->local->column_in(table)->at(row), above, global});
                above = global;
            }
            node(path_.back()) = {above, true};
        }
    }

private:
    struct Node {
        const std::byte* nearest = nullptr; ///< The `Global` that its children see.
        bool planned = false;
    };

    Node& node(Slot slot) { return nodes_[first_row_[table_of(slot)] + row_of(slot)]; }

    [[nodiscard]] Slot parent_of(Slot slot) const {
        const Column* links = plan_->parent->column_in(table_of(slot));
        return links != nullptr ? world_->slot_of(object_at<Parent>(links->at(row_of(slot))).entity) : Slot{};
    }

    const WorldData* world_;
    DescentPlan* plan_;
    std::vector<std::size_t> first_row_;
    std::vector<Node> nodes_;
    std::vector<Slot> path_;
};

void replan(WorldData& world, DescentPlan& plan) {
    const Component& children = world.component(type_of<Children>());
    plan.tables.clear();
    for (const auto& table : world.tables_of_kind(TableKind::Entities))
        if (plan.takes_part(*table) || children.column_in(table->id) != nullptr)
            plan.tables.push_back({table.get(), table->count, table->capacity});

    plan.steps.clear();
    Planner planner(world, plan);
    // Parents' tables go first, so that the many leaves are then a straight pass over their rows.
    for (const bool of_parents : {true, false}) {
        for (const auto [table, count, capacity] : plan.tables) {
            if (!plan.takes_part(*table) || (children.column_in(table->id) != nullptr) != of_parents) continue;
            for (std::uint32_t row = 0; row < count; ++row)
                planner.visit(make_slot(table->entities[row], table->id, row));
        }
    }
    plan.tables_known = world.tables.size();
    plan.planned = advance_version(world);
}

DescentPlan& plan_for(WorldData& world, const TypeInfo& local, const TypeInfo& global) {
    for (const auto& plan : world.descents)
        if (plan->local->type == &local && plan->global->type == &global) return *plan;
    for (const TypeInfo* type : {&local, &global})
        if (type->storage == Storage::Sparse)
            throw Error(concat("propagate takes table components, and ", type->name, " is sparse"));
    return *world.descents.emplace_back(std::make_shared<DescentPlan>(
        DescentPlan{&world.component(local), &world.component(global), &world.component(type_of<Parent>())}));
}

} // namespace

std::span<const Descent> plan_descent(WorldState& state, const TypeInfo& local, const TypeInfo& global) {
    WorldData& world = data_of(state);
    world.require_no_loop("propagate");
    DescentPlan& plan = plan_for(world, local, global);
    if (plan.tables_known != world.tables.size() || !is_current(plan)) replan(world, plan);
    for (const DescentPlan::Seen& seen : plan.tables)
        if (plan.takes_part(*seen.table)) plan.global->column_in(seen.table->id)->all_stamped = world.version;
    return plan.steps;
}

} // namespace weft::detail
