#include "worlds.hpp"

#include <weft/core/define_type.hpp>
#include <weft/core/shared.hpp>
#include <weft/core/text.hpp>

#include <map>
#include <set>
#include <variant>

namespace worlds {
namespace {

using weft::ConstValue, weft::OwnedValue, weft::detail::TableKind, weft::type_of, weft::TypeInfo, weft::Value,
    weft::value_of;

const TypeInfo& define_spell(std::string_view name, weft::Storage storage) {
    const int cost = 3;
    const std::string words(40, 'w');
    return weft::define_type(name, {{"cost", OwnedValue(value_of(cost))}, {"words", OwnedValue(value_of(words))}},
                             {.storage = storage});
}

TEST(RunTimeTypes, AreComponentsLikeAnyOther) {
    for (const weft::Storage storage : {weft::Storage::Table, weft::Storage::Sparse}) {
        const TypeInfo& spell = define_spell("Spell", storage);
        const OwnedValue initial(spell);
        const Health health{5};
        World world;
        const Entity wizard = weft::spawn_values(world, std::vector{initial.get(), value_of(health)});
        for (const Entity pupil : spawn_numbered(world, 20)) weft::add_values(world, pupil, std::vector{initial.get()});
        world.add(wizard, Frozen{});
        EXPECT_THAT(weft::component_types(world, wizard), ElementsAre(&spell, &type_of<Frozen>(), &type_of<Health>()));
        EXPECT_EQ(weft::find_type(world, "Spell"), &spell);

        const weft::Snapshot before = world.snapshot();
        const weft::Hash hash = world.hash();
        weft::write_component(world, wizard, spell)->field("cost").set_int(9);
        EXPECT_NE(world.hash(), hash);
        weft::remove_component(world, wizard, spell);
        EXPECT_FALSE(weft::read_component(world, wizard, spell));
        world.restore(before);
        EXPECT_EQ(weft::read_component(world, wizard, spell)->field("words").as_text(), std::string(40, 'w'));
        EXPECT_EQ(world.hash(), hash);
    }
}

TEST(RunTimeTypes, AThousandFitInOneWorld) {
    World world;
    const Entity all = world.spawn();
    std::vector<OwnedValue> values;
    for (int number = 0; number < 1000; ++number) {
        const TypeInfo& type =
            weft::define_type(weft::concat("Stat", number), {{"value", OwnedValue(value_of(std::as_const(number)))}},
                              {.storage = number % 10 == 0 ? weft::Storage::Sparse : weft::Storage::Table});
        weft::spawn_values(world, std::vector{std::as_const(values.emplace_back(type)).get()});
    }
    std::vector<ConstValue> everything;
    everything.reserve(values.size());
    for (const OwnedValue& value : values) everything.push_back(value.get());
    weft::add_values(world, all, everything);
    world.add(all, Health{});

    World twin = restored(world.snapshot());
    EXPECT_EQ(twin.hash(), world.hash());
    EXPECT_EQ(weft::component_types(twin, all).size(), 1001U);
    std::int64_t sum = 0;
    for (const OwnedValue& value : values)
        weft::each_with(twin, std::vector{&value.type()},
                        [&](Entity, std::span<const Value> found) { sum += found[0].field("value").as_int(); });
    EXPECT_EQ(sum, 999 * 1000);
}

TEST(Dynamic, LoopsKeepTheRulesOfTypedOnes) {
    World world;
    const Entities all = spawn_numbered(world, 4);
    world.add(all[3], Disabled{});
    const weft::Hash hash = world.hash();
    const std::vector types{&type_of<Health>()};
    weft::each_with(world, types, [](Entity, std::span<const Value> found) { ++found[0].as<Health>().value; });
    EXPECT_NE(world.hash(), hash);
    Entities seen;
    weft::each_with(world, types, [&](Entity entity, std::span<const Value>) {
        seen.push_back(entity);
        world.destroy(all[1]);
        world.spawn(Health{});
    });
    EXPECT_THAT(seen, ElementsAre(all[0], all[2]));
}

TEST(Dynamic, ValuesMayBeTheWorldsOwn) {
    World world;
    const Entity entity = world.spawn(Name{std::string(40, 'x')});
    const auto own = [&] { return std::vector{*weft::read_component(world, entity, type_of<Name>())}; };
    weft::add_values(world, entity, own());
    const Entity copy = weft::spawn_values(world, own());
    weft::insert_resource(world, own()[0]);
    weft::insert_resource(world, *weft::read_resource(world, type_of<Name>()));
    EXPECT_EQ(world.get<Name>(copy).text, std::string(40, 'x'));
    EXPECT_EQ(world.resource<Name>().text, std::string(40, 'x'));
    EXPECT_THAT(weft::resource_types(world), ElementsAre(&type_of<Name>()));
    EXPECT_FALSE(weft::write_resource(world, type_of<Score>()));
}

TEST(Dynamic, RefusesLinksAndRepeats) {
    World world;
    const weft::Parent link;
    const Health health;
    EXPECT_THAT(error_from([&] { weft::spawn_values(world, std::vector{value_of(link)}); }), mentions("set_parent"));
    EXPECT_THAT(error_from([&] { weft::spawn_values(world, std::vector(2, value_of(health))); }),
                mentions("at most one worlds::Health"));
    EXPECT_EQ(world.hash(), World().hash());
}

struct Contacts {
    Entity leader;
    std::uint64_t number = 0;
    std::vector<std::optional<Entity>> friends;
    std::variant<int, Entity> target;
    std::map<Entity, Entity> debts;
    std::set<Entity> seen;
    weft::Shared<Entity> home;
};

TEST(Remapping, ReachesEveryEntityAndNothingElse) {
    const Entity one = Entity::from_parts(1, 1);
    const Entity two = Entity::from_parts(2, 1);
    const Contacts before{one, one.bits(), {two, {}}, one, {{one, two}, {two, two}}, {one}, one};
    Contacts after = before;
    weft::remap_entities(value_of(after), [&](std::uint64_t bits) { return bits ^ one.bits() ^ two.bits(); });
    EXPECT_EQ(
        to_string(value_of(after)),
        weft::concat("{leader: 2v1, number: ", one.bits(),
                     ", friends: [1v1, none], target: 2v1, debts: {1v1: 1v1, 2v1: 1v1}, seen: {2v1}, home: 2v1}"));
    EXPECT_EQ(*before.home, one);
    EXPECT_FALSE(type_of<Name>().has_entities);
}

TEST(WorldBuilder, RebuildsEveryKindOfTable) {
    World world;
    const Entities all = spawn_numbered(world, 5);
    world.add(all[0], Name{"a"}, Poison{1}, Frozen{}, Marked{});
    world.set_parent(all[1], all[0]);
    world.destroy(all[3]);
    world.insert_resource(Score{2});
    world.send(Name{"event"});
    World copy = rebuilt(world);
    EXPECT_EQ(copy.hash(), world.hash());
    EXPECT_EQ(copy.get<Poison>(all[0]).value + copy.resource<Score>().value, 3);
    EXPECT_EQ(copy.spawn(), world.spawn());
    copy.destroy(all[0]);
    EXPECT_FALSE(copy.alive(all[1]));
}

using TypeList = std::vector<const TypeInfo*>;

/// Why a world of four indices is refused after `fill`.
std::string refusal(weft::FunctionRef<void(weft::detail::WorldBuilder&)> fill) {
    return error_from([&] {
        weft::detail::WorldBuilder builder(4);
        fill(builder);
        (void)std::move(builder).finish().value();
    });
}

std::string refusal(TableKind kind, const TypeList& types, std::size_t rows, const Entities& entities = {}) {
    return refusal([&](weft::detail::WorldBuilder& builder) {
        builder.add_rows(TableKind::Entities, {}, 1, std::vector{Entity::from_parts(0, 1)});
        builder.add_rows(kind, types, rows, entities);
    });
}

TEST(WorldBuilder, RefusesTablesThatNoWorldHas) {
    const TypeInfo* health = &type_of<Health>();
    EXPECT_THAT(refusal(TableKind::Entities, {health, health}, 0), mentions("Health twice"));
    EXPECT_THAT(refusal(TableKind::Entities, {&type_of<Poison>()}, 0), mentions("Poison", "storage"));
    EXPECT_THAT(refusal(TableKind::Sparse, {health}, 0), mentions("Health", "storage"));
    EXPECT_THAT(refusal(TableKind::Free, {health}, 0), mentions("wrong for its kind"));
    EXPECT_THAT(refusal(TableKind::Events, {}, 0), mentions("wrong for its kind"));
    EXPECT_THAT(refusal(TableKind{9}, {health}, 0), mentions("no kind of table 9"));
    EXPECT_THAT(refusal(TableKind::Entities, {health}, 2), mentions("2 rows but 0 entities"));
    EXPECT_THAT(refusal(TableKind::Resource, {health}, 2), mentions("more than one resource"));
    EXPECT_THAT(refusal(TableKind::Events, {health}, std::size_t{1} << 40U), mentions("at most"));
    EXPECT_THAT(error_from([] { weft::detail::WorldBuilder(~0U); }), mentions("at most 134217728 entities"));
}

TEST(WorldBuilder, RefusesHandlesThatNoWorldIssued) {
    for (const Entity bad : {Entity{}, Entity::from_parts(4, 1), Entity::from_parts(1, 1U << 19U),
                             Entity::from_parts(1, 1, weft::Role::View)})
        EXPECT_THAT(refusal(TableKind::Entities, {}, 1, {bad}), mentions("not a handle"));
    const Entity first = Entity::from_parts(0, 1);
    EXPECT_THAT(refusal(TableKind::Free, {}, 1, {Entity::from_parts(0, 2)}), mentions("used twice"));
    EXPECT_THAT(refusal(TableKind::Sparse, {&type_of<Poison>()}, 1, {Entity::from_parts(1, 1)}), mentions("not alive"));
    EXPECT_THAT(refusal(TableKind::Sparse, {&type_of<Poison>()}, 2, {first, first}), mentions("Poison twice"));
}

TEST(WorldBuilder, RefusesABrokenHierarchy) {
    const Entity top = Entity::from_parts(0, 1);
    const Entity kid = Entity::from_parts(1, 1);
    const auto linked = [&](weft::Children children, weft::Parent parent) {
        return refusal([&](weft::detail::WorldBuilder& builder) {
            builder.add_rows(TableKind::Entities, TypeList{&type_of<weft::Children>()}, 1, Entities{top})[0].assign(
                value_of(children));
            builder.add_rows(TableKind::Entities, TypeList{&type_of<weft::Parent>()}, 1, Entities{kid})[0].assign(
                value_of(parent));
        });
    };
    EXPECT_THAT(linked({kid, kid}, {top}), mentions("nothing was thrown"));
    EXPECT_THAT(linked({kid, kid}, {kid}), mentions("do not agree"));
    EXPECT_THAT(linked({kid, kid}, {top, {}, kid}), mentions("do not agree"));
    EXPECT_THAT(linked({kid, top}, {top}), mentions("do not end"));
    EXPECT_THAT(linked({}, {top}), mentions("do not end"));
    EXPECT_THAT(refusal(TableKind::Entities, {&type_of<weft::Parent>()}, 1, {kid}), mentions("does not list"));
}

} // namespace
} // namespace worlds
