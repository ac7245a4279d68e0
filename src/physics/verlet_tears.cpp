#include "verlet_tears.hpp"

#include <weft/ecs/world.hpp>

namespace weft::detail::physics {
namespace {

float stretch_of(const VerletLink& link, std::span<const Bead> beads) {
    return link.length > 0 ? length(span_of(link, beads)) / link.length : 0;
}

} // namespace

void VerletTears::watch(const Verlet& verlet, std::span<const Bead> beads, bool first_pass) {
    const auto holds = [&](std::size_t link) { return !(stretch_of(verlet.links[link], beads) > verlet.tear_ratio); };
    if (!first_pass) {
        std::erase_if(strained_, holds);
        return;
    }
    strained_.clear();
    for (std::size_t link = 0; link < verlet.links.size() && verlet.tear_ratio > 0; ++link)
        if (!holds(link)) strained_.push_back(link);
}

std::uint32_t VerletTears::group_of(std::uint32_t particle) {
    while (knots_[particle].group != particle) particle = knots_[particle].group = knots_[knots_[particle].group].group;
    return particle;
}

void VerletTears::tear(World& world, Entity entity, Verlet& verlet, std::span<const Bead> beads) {
    if (strained_.empty()) return;
    std::vector<VerletLink>& links = verlet.links;
    knots_.clear();
    for (std::uint32_t particle = 0; particle < beads.size(); ++particle) knots_.push_back({particle});
    for (const std::size_t link : strained_) {
        const std::uint32_t group = group_of(links[link].a);
        knots_[group_of(links[link].b)].group = group;
    }
    for (const std::size_t link : strained_) {
        Knot& knot = knots_[group_of(links[link].a)];
        if (const float stretch = stretch_of(links[link], beads); stretch > knot.stretch)
            knot = {knot.group, link, stretch};
    }

    std::size_t kept = 0;
    for (std::size_t link = 0; link < links.size(); ++link) {
        const Knot& knot = knots_[group_of(links[link].a)];
        if (knot.stretch > 0 && knot.worst == link)
            world.send(VerletTore{entity, links[link]});
        else
            links[kept++] = links[link];
    }
    links.resize(kept);
}

} // namespace weft::detail::physics
