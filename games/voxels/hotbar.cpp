#include "hotbar.hpp"

#include <algorithm>

namespace voxels {
namespace {

void turn(Hotbar& hotbar, int slots) {
    constexpr int count = Hotbar::size;
    hotbar.chosen = (hotbar.chosen + static_cast<std::size_t>(slots % count + count)) % Hotbar::size;
}

void work_hotbar(Query<Hotbar> hotbars, MessageReader<ChooseSlot> choices, MessageReader<TurnHotbar> turns,
                 MessageReader<FillSlot> fillings, const Input& input, const Voxels& land) {
    for (auto [entity, hotbar] : hotbars) {
        for (const auto& [player, choice] : choices)
            if (choice.slot < Hotbar::size) hotbar.chosen = choice.slot;
        for (const auto& [player, turning] : turns) turn(hotbar, turning.slots);
        if (input.pressed(Action::Hotbar)) turn(hotbar, input.axis(Action::Hotbar) < 0 ? -1 : 1);
        for (const auto& [player, filling] : fillings)
            if (can_be_held(land, filling.block)) hotbar.slots[hotbar.chosen % Hotbar::size] = filling.block;
    }
}

} // namespace

Hotbar Hotbar::for_a_new_world() {
    return {{Block("planks"), Block("torch"), Block("cobblestone"), Block("oak_log"), Block("glass"), Block("bricks"),
             Block("stone_bricks"), Block("lantern"), Block("grass")}};
}

void Hotbar::take(Block block) {
    if (const auto* found = std::ranges::find(slots, block); found != slots.end() && held() != block)
        chosen = static_cast<std::size_t>(found - slots.begin());
    slots[chosen % size] = block;
}

bool can_be_held(const Voxels& land, Block block) {
    return block && land.types().knows(block) && !land.types()[block].has_tag("unbreakable");
}

void add_hotbar(Simulation& simulation) {
    simulation.add_system<work_hotbar>(Phase::Update, {.when = weft::in_state(Screen::Playing)});
}

} // namespace voxels
