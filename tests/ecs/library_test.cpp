#include "library/rules.hpp"
#include "worlds.hpp"

namespace worlds {
namespace {

using rules::Fuel, rules::Label;

TEST(HiddenLibrary, SharesTypesWorldsAndSchedulesWithTheProgram) {
    EXPECT_EQ(&rules::fuel_type(), &weft::type_of<Fuel>());
    World world;
    const Entity tank = world.spawn(Fuel{10});
    world.insert_resource(Fuel{5});
    rules::burn(world);
    weft::Schedule schedule(world);
    rules::add_refuelling(schedule);
    schedule.run_tick();
    const World copy = restored(world.snapshot());
    EXPECT_EQ(copy.get<Fuel>(tank).litres, 14);
    EXPECT_EQ(copy.get<Label>(tank).text, "burnt");
    EXPECT_EQ(copy.query<const Fuel>().count(), 2U);
}

} // namespace
} // namespace worlds
