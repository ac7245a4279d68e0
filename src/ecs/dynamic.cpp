#include "changes.hpp"
#include "query_cache.hpp"

#include <weft/core/text.hpp>

namespace weft {

using detail::Access, detail::Component, detail::data_of, detail::WorldData;

namespace {

Component& unlinked_component(WorldData& world, const TypeInfo& type) {
    if (&type == &type_of<Parent>() || &type == &type_of<Children>())
        throw Error(concat(type.name, " changes only through set_parent"));
    return world.component(type);
}

/// Copies made before the world changes, since the originals may be in it and a copy may throw.
class Copies {
public:
    explicit Copies(std::span<const ConstValue> values) : originals_(values) {
        for (const ConstValue& value : values)
            if (!value.type().trivial) detail::require_reflected(value.type(), "copy a value into a world");
        places_.reserve(values.size());
        try {
            for (const ConstValue& value : values) {
                std::byte* place = memory_.allocate(value.type().size, value.type().alignment).data();
                if (!value.type().tag) detail::copy_values(value.type(), place, value.data());
                places_.push_back(place);
            }
        } catch (...) {
            destroy();
            throw;
        }
    }
    Copies(const Copies&) = delete;
    Copies& operator=(const Copies&) = delete;
    ~Copies() { destroy(); }

    void move_to(std::byte* const* places) {
        for (std::size_t index = 0; index < places_.size(); ++index)
            detail::relocate(originals_[index].type(), places[index], places_[index]);
        places_.clear();
    }

private:
    void destroy() {
        for (std::size_t index = 0; index < places_.size(); ++index)
            detail::destroy_values(originals_[index].type(), places_[index]);
    }

    std::span<const ConstValue> originals_;
    Arena memory_;
    std::vector<std::byte*> places_;
};

template <class Place>
void place_copies(WorldData& world, std::span<const ConstValue> values, const Place& place) {
    std::vector<Component*> components;
    for (const ConstValue& value : values) {
        Component* component = &unlinked_component(world, value.type());
        if (std::ranges::count(components, component) > 0)
            throw Error(concat("an entity has at most one ", value.type().name, ", and two were given"));
        components.push_back(component);
    }
    Copies copies(values);
    std::vector<std::byte*> places(values.size());
    place(components, places.data());
    copies.move_to(places.data());
    detail::finish_change(world);
}

std::byte* find_value(const WorldData& world, Entity entity, const TypeInfo& type, Access access) {
    const Component* component = world.find(type);
    return component != nullptr ? grant(world, locate(world, entity, *component), access) : nullptr;
}

std::optional<Value> value_at(const TypeInfo& type, std::byte* data) {
    return data != nullptr ? std::optional(Value(type, data)) : std::nullopt;
}

std::byte* resource_place(const World& world, const TypeInfo& type) {
    const detail::TypeState* state = data_of(world).find_type(detail::record_of(type).index);
    return state != nullptr ? state->resource : nullptr;
}

template <class Begin>
void place_copy(ConstValue value, const Begin& begin) {
    Copies copies({&value, 1});
    std::byte* const place = begin();
    copies.move_to(&place);
}

} // namespace

std::vector<const TypeInfo*> component_types(const World& world, Entity entity) {
    std::vector<const TypeInfo*> types;
    for (const Component* component : components_of(data_of(world), entity)) types.push_back(component->type);
    return types;
}

std::optional<ConstValue> read_component(const World& world, Entity entity, const TypeInfo& type) {
    return value_at(type, find_value(data_of(world), entity, type, Access::Read));
}

std::optional<Value> write_component(World& world, Entity entity, const TypeInfo& type) {
    if (data_of(world).find(type) != nullptr) unlinked_component(data_of(world), type);
    return value_at(type, find_value(data_of(world), entity, type, Access::Write));
}

Entity spawn_values(World& world, std::span<const ConstValue> components) {
    WorldData& data = data_of(world);
    data.require_unfrozen("spawn");
    Entity entity;
    place_copies(data, components, [&](detail::Components parts, std::byte** places) {
        entity = data.reserve_handle();
        place_new(data, entity, parts, nullptr, places);
    });
    return entity;
}

void add_values(World& world, Entity entity, std::span<const ConstValue> components) {
    WorldData& data = data_of(world);
    data.require_unfrozen("add a component");
    data.require_alive(entity, "add to");
    place_copies(data, components,
                 [&](detail::Components parts, std::byte** places) { place_added(data, entity, parts, places); });
}

void remove_component(World& world, Entity entity, const TypeInfo& type) {
    WorldData& data = data_of(world);
    if (data.find(type) != nullptr) remove(data, entity, unlinked_component(data, type));
}

void each_with(World& world, std::span<const TypeInfo* const> types,
               FunctionRef<void(Entity, std::span<const Value>)> visit) {
    WorldData& data = data_of(world);
    data.require_unfrozen("make a new query");
    std::vector<detail::QueryTerm> terms;
    for (const TypeInfo* type : types)
        terms.push_back({&unlinked_component(data, *type), detail::TermKind::Required, Access::Write});
    detail::QueryCache& query = query_for(data, terms);

    const detail::LoopScope scope(data);
    std::vector<Entity> candidates;
    detail::scan_matches(query, {}, [&](std::span<const Entity> entities) {
        candidates.insert(candidates.end(), entities.begin(), entities.end());
        return true;
    });
    std::vector<detail::RunWord> run(query.run_words);
    std::vector<Value> values;
    for (const Entity entity : candidates) {
        if (!query.examine(entity, {}, run.data())) continue;
        values.clear();
        for (const TypeInfo* type : types) values.emplace_back(*type, run[detail::run_header + values.size()].data);
        visit(entity, values);
    }
}

std::vector<const TypeInfo*> resource_types(const World& world) {
    std::vector<const TypeInfo*> types;
    for (const auto& table : data_of(world).tables_of_kind(detail::TableKind::Resource))
        if (table->count > 0) types.push_back(table->parts[0].type);
    std::ranges::sort(types, {}, &TypeInfo::name);
    return types;
}

std::optional<ConstValue> read_resource(const World& world, const TypeInfo& type) {
    return value_at(type, resource_place(world, type));
}

std::optional<Value> write_resource(World& world, const TypeInfo& type) {
    return value_at(type, resource_place(world, type));
}

void insert_resource(World& world, ConstValue resource) {
    place_copy(resource, [&] { return begin_insert_resource(data_of(world), resource.type()); });
}

void send_event(World& world, ConstValue event) {
    const TypeInfo& type = event.type();
    // Frame systems get every tick's events this way, so a plain one must not cost an allocation.
    if (std::array<std::byte, 256> copy; type.trivial && type.size <= copy.size()) {
        detail::relocate(type, copy.data(), const_cast<std::byte*>(event.data()));
        detail::relocate(type, begin_send(data_of(world), type), copy.data());
        return;
    }
    place_copy(event, [&] { return begin_send(data_of(world), type); });
}

const TypeInfo* find_type(const World& world, std::string_view name) {
    const auto& known = data_of(world).components_by_id;
    const auto found = known.find(TypeId{hash_text(name)});
    return found != known.end() ? found->second->type : nullptr;
}

std::vector<detail::TableView> detail::tables_of(const World& world) {
    const WorldData& data = data_of(world);
    data.require_no_loop("list the world's tables");
    std::vector<TableView> views;
    for (const auto& table : data.ordered_tables) {
        if (table->count == 0) continue;
        TableView& view = views.emplace_back(TableView{table->kind, table->count, {}, {}});
        if (table->has_entities()) view.entities = {table->entities, table->count};
        for (const detail::Column& column : table->has_entities() ? table->parts : std::span(table->columns))
            view.columns.emplace_back(*column.type, column.data);
    }
    return views;
}

std::uint32_t detail::indices_used(const World& world) {
    return data_of(world).next_index;
}

} // namespace weft
