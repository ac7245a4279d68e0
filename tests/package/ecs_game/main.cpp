// Each turn, name a lane to strike. Every foe that is left then strikes back.
#include <weft/ecs.hpp>

#include <iostream>

struct Foe {
    int lane = 0;
    int strength = 0;
};

int main() {
    weft::World world;
    for (int lane = 1; lane <= 3; ++lane) world.spawn(Foe{lane, lane});
    int health = 10;
    while (health > 0 && world.query<const Foe>().count() > 0) {
        std::cout << world.query<const Foe>().count() << " foes are left. Which lane?\n";
        int lane = 0;
        if (!(std::cin >> lane)) return 1;
        for (auto [entity, foe] : world.query<const Foe>()) {
            if (foe.lane == lane)
                world.destroy(entity);
            else
                health -= foe.strength;
        }
    }
    if (health > 0)
        std::cout << "You win with " << health << " health.\n";
    else
        std::cout << "You lose.\n";
}
