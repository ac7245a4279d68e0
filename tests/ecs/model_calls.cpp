#include "model_calls.hpp"

namespace model {
namespace {

using weft::Children, weft::Disabled, weft::Maybe, weft::Parent, weft::With, weft::Without;

template <class T>
ComponentCalls component() {
    return {[](const World& world, Entity entity) { return cell_of(world.try_get<T>(entity)); },
            [](World& world, Entity entity) { return cell_of(world.get<T>(entity)); }};
}

template <class T>
std::vector<T> make_many(std::size_t count, int first_number) {
    std::vector<T> made;
    while (made.size() < count) made.push_back(make<T>(first_number++));
    return made;
}

template <class... Ts>
BundleCalls bundle() {
    return {mask_of<Ts...>,
            [](Model& model, Entity entity, int number) { model.add<Ts...>(entity, number); },
            [](World& world, int number) { return world.spawn(make<Ts>(number)...); },
            [](World& world, std::size_t count, int first) { return world.spawn_many(make_many<Ts>(count, first)...); },
            [](World& world, Entity entity, int number) { world.add(entity, make<Ts>(number)...); },
            [](World& world, Entity entity) { world.remove<Ts...>(entity); },
            [](const Commands& commands, int number) { return commands.spawn(make<Ts>(number)...); },
            [](const Commands& commands, Entity entity, int number) { commands.add(entity, make<Ts>(number)...); },
            [](const Commands& commands, Entity entity) { commands.remove<Ts...>(entity); }};
}

template <bool Batches, class... Terms>
void run_loop(World& world, Loop loop, const Visit& visit) {
    const auto query = world.query<Terms...>();
    const auto visit_one = [&](Entity entity, auto&&... items) {
        const Row row{entity, {cell_of(items)...}};
        return visit({&row, 1});
    };
    if (loop == Loop::RangeFor) {
        for (auto [entity, first, second] : query)
            if (!visit_one(entity, first, second)) break;
    } else if (loop == Loop::Parallel) {
        query.par_each([&](Entity entity, auto&& first, auto&& second) { visit_one(entity, first, second); });
    } else if (loop == Loop::Each || !Batches) {
        query.each([&](Entity entity, auto&& first, auto&& second) { visit_one(entity, first, second); });
    } else if constexpr (Batches) {
        query.each_batch([&](std::span<const Entity> entities, auto first, auto second) {
            std::vector<Row> rows;
            rows.reserve(entities.size());
            for (std::size_t row = 0; row < entities.size(); ++row)
                rows.push_back(
                    {entities[row], {cell_of(first[row]), cell_of(second.empty() ? nullptr : &second[row])}});
            visit(rows);
        });
    }
}

/// Every query hands over two components.
template <bool Batches, class... Terms>
QueryCalls query(Filter filter) {
    return {filter, run_loop<Batches, Terms...>, [](World& world) { return world.query<Terms...>().count(); },
            [](World& world, Entity entity) { return world.query<Terms...>().contains(entity); }};
}

} // namespace

const std::vector<ComponentCalls> component_calls{component<Health>(), component<Armour>(), component<Name>(),
                                                  component<Wide>(),   component<Frozen>(), component<Poison>(),
                                                  component<Curse>(),  component<Marked>(), component<Disabled>()};

const std::vector<BundleCalls> bundle_calls{bundle<Health>(),
                                            bundle<Health, Armour>(),
                                            bundle<Name, Health, Wide>(),
                                            bundle<Poison, Health, Frozen, Curse>(),
                                            bundle<Armour>(),
                                            bundle<Name>(),
                                            bundle<Wide>(),
                                            bundle<Frozen>(),
                                            bundle<Poison>(),
                                            bundle<Curse>(),
                                            bundle<Marked>(),
                                            bundle<Disabled>()};

const std::vector<QueryCalls> query_calls{
    query<true, Health, const Armour>({mask_of<Health, Armour>, mask_of<Disabled>}),
    query<true, Health, Maybe<Name>, Without<Frozen>>({mask_of<Health>, mask_of<Frozen, Disabled>}),
    query<true, Wide, Maybe<Health>, Without<Marked>>({mask_of<Wide>, mask_of<Marked, Disabled>}),
    query<true, Health, Maybe<Armour>, With<Poison>>({mask_of<Health, Poison>, mask_of<Disabled>}),
    query<false, Poison, Health>({mask_of<Poison, Health>, mask_of<Disabled>}),
    query<false, Curse, Maybe<Poison>, With<Marked>>({mask_of<Curse, Marked>, mask_of<Disabled>}),
    query<false, Maybe<Curse>, Maybe<const Disabled>>({}),
    query<true, const Health, Maybe<Armour>, With<Parent>, Without<Children>>(
        {mask_of<Health, Parent>, mask_of<Children, Disabled>})};

} // namespace model
