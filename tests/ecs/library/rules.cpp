#include "rules.hpp"

namespace rules {

void burn(weft::World& world) {
    for (auto [entity, fuel] : world.query<Fuel>()) {
        --fuel.litres;
        world.add(entity, Label{"burnt"});
    }
    world.spawn(Fuel{50});
}

void add_refuelling(weft::Schedule& schedule) {
    schedule.add_system(weft::Phase::Update, [](weft::Query<Fuel> tanks, const Fuel& delivery) {
        tanks.each([&](Fuel& fuel) { fuel.litres += delivery.litres; });
    });
}

const weft::TypeInfo& fuel_type() {
    return weft::type_of<Fuel>();
}

} // namespace rules
