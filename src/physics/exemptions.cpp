#include "exemptions.hpp"

#include <weft/ecs/world.hpp>
#include <weft/physics/character.hpp>

namespace weft::detail::physics {

void Exemptions::read(const World& world, const Layout& layout, const Bodies& bodies,
                      std::span<const JointLink> joints) {
    exempt_.clear();
    for (const JointLink& joint : joints) {
        const Entity a = joint.body_a != ground ? bodies.all[joint.body_a].entity : joint.a;
        const Entity b = joint.body_b != ground ? bodies.all[joint.body_b].entity : joint.b;
        if (!joint.collide && a && b) exempt_.emplace_back(std::minmax(a, b));
    }
    // The solver cannot move a character, so one that stood on a crate would pin it to a rising lift.
    world.query<const Character>().each([&](Entity entity, const Character& character) {
        if (const auto under = layout.parts_of(character.state.ground); !under.empty())
            exempt_.emplace_back(std::minmax(entity, under[0].owner));
    });
    std::ranges::sort(exempt_);
}

} // namespace weft::detail::physics
