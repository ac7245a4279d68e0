#pragma once

#include "bodies.hpp"

namespace weft::detail::physics {

/// The solid parts that the solver keeps no contact between, although their layers meet: those of one body, those of
/// two that a joint holds, and those of a character and the body that it stands on.
class Exemptions {
public:
    void read(const World& world, const Layout& layout, const Bodies& bodies, std::span<const JointLink> joints);

    [[nodiscard]] bool allow(const Part& a, const Part& b) const {
        if (a.owner == b.owner) return false;
        return exempt_.empty() || !std::ranges::binary_search(exempt_, Owners(std::minmax(a.owner, b.owner)));
    }

private:
    using Owners = std::pair<Entity, Entity>;

    std::vector<Owners> exempt_;
};

} // namespace weft::detail::physics
