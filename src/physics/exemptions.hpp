#pragma once

#include "bodies.hpp"

namespace weft::detail::physics {

/// The solid parts that do not collide although their layers meet: those of one body, and of two that a joint holds.
class Exemptions {
public:
    void read(std::span<const JointLink> joints, const Bodies& bodies) {
        joined_.clear();
        for (const JointLink& joint : joints) {
            const Entity a = joint.body_a != ground ? bodies.all[joint.body_a].entity : joint.a;
            const Entity b = joint.body_b != ground ? bodies.all[joint.body_b].entity : joint.b;
            if (!joint.collide && a && b) joined_.emplace_back(std::minmax(a, b));
        }
        std::ranges::sort(joined_);
    }

    [[nodiscard]] bool allow(const Part& a, const Part& b) const {
        if (a.owner == b.owner) return false;
        return joined_.empty() || !std::ranges::binary_search(joined_, Owners(std::minmax(a.owner, b.owner)));
    }

private:
    using Owners = std::pair<Entity, Entity>;

    std::vector<Owners> joined_;
};

} // namespace weft::detail::physics
