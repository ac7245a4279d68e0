#include "regions.hpp"

#include <numeric>

namespace weft::detail {
namespace {

// Union-find in which a set's root is its lowest member, so that one ascending pass can flatten it.

std::uint32_t root_of(std::span<std::uint32_t> parents, std::uint32_t member) {
    while (parents[member] != member) {
        parents[member] = parents[parents[member]];
        member = parents[member];
    }
    return member;
}

void unite(std::span<std::uint32_t> parents, std::uint32_t one, std::uint32_t other) {
    one = root_of(parents, one);
    other = root_of(parents, other);
    parents[std::max(one, other)] = std::min(one, other);
}

/// Replaces each parent with the number of its set, and returns how many sets there are.
std::uint32_t number_sets(std::span<std::uint32_t> parents) {
    std::uint32_t sets = 0;
    for (std::size_t member = 0; member < parents.size(); ++member)
        parents[member] = parents[member] == member ? sets++ : parents[parents[member]];
    return sets;
}

} // namespace

Regions::Regions(const FlatCells& cells) : layout_(cells.size()), blocks_(layout_.count()), patch_at_(cells.count()) {
    for (std::size_t block = 0; block < blocks_.size(); ++block) find_patches(cells, block);
    for (std::size_t block = 0; block < blocks_.size(); ++block) find_links(cells, block);
    join_patches();
}

void Regions::repair(const FlatCells& cells, std::span<const SpotBox> changes) {
    for (const SpotBox change : changes) find_patches(cells, layout_.block_of(change.first));
    for (const SpotBox change : changes) {
        const std::size_t block = layout_.block_of(change.first);
        find_links(cells, block);
        if (block >= 1) find_links(cells, block - 1);
        if (block >= layout_.across()) find_links(cells, block - layout_.across());
    }
    join_patches();
}

bool Regions::joined(const FlatCells& cells, Spot one, Spot other) const {
    const auto region = [&](Spot spot) {
        return region_of_[blocks_[layout_.block_of(spot)].first_patch + patch_at_[cells.index(spot)]];
    };
    return region(one) == region(other);
}

void Regions::find_patches(const FlatCells& cells, std::size_t block) {
    const SpotBox box = layout_.box_of(block);
    const int up = cells.offset({0, -1});
    std::array<std::uint32_t, Blocks::side * Blocks::side / 2> parents{}; // One for each run of open cells in a row.
    std::uint32_t runs = 0;
    each_spot(box, [&](Spot spot) {
        const std::uint8_t* cost = cells.at(spot);
        if (*cost == 0) return;
        const bool begins = spot.x == box.first.x || cost[-1] == 0;
        if (begins) {
            parents[runs] = runs;
            ++runs;
        }
        std::uint16_t* run = &patch_at_[cells.index(spot)];
        *run = static_cast<std::uint16_t>(runs - 1);
        if (spot.y > box.first.y && cost[up] != 0 && (begins || cost[up - 1] == 0)) unite(parents, *run, run[up]);
    });
    blocks_[block].patches = number_sets(std::span(parents).first(runs));
    each_spot(box, [&](Spot spot) {
        std::uint16_t& patch = patch_at_[cells.index(spot)];
        patch = static_cast<std::uint16_t>(parents[patch]);
    });
}

void Regions::find_links(const FlatCells& cells, std::size_t block) {
    const auto link_across = [&](SpotBox edge, IVec2 step, std::vector<Link>& links) {
        links.clear();
        each_spot(edge, [&](Spot spot) {
            if (*cells.at(spot) == 0 || *cells.at(spot + step) == 0) return;
            const Link link{patch_at_[cells.index(spot)], patch_at_[cells.index(spot + step)]};
            if (links.empty() || links.back() != link) links.push_back(link);
        });
    };
    const SpotBox box = layout_.box_of(block);
    link_across({{box.last.x, box.first.y}, box.last}, {1, 0}, blocks_[block].east);
    link_across({{box.first.x, box.last.y}, box.last}, {0, 1}, blocks_[block].south);
}

void Regions::join_patches() {
    std::uint32_t patches = 0;
    for (Block& block : blocks_) {
        block.first_patch = patches;
        patches += block.patches;
    }
    region_of_.resize(patches);
    std::iota(region_of_.begin(), region_of_.end(), 0U);
    for (std::size_t block = 0; block < blocks_.size(); ++block) {
        const std::uint32_t first = blocks_[block].first_patch;
        for (const Link link : blocks_[block].east)
            unite(region_of_, first + link.here, blocks_[block + 1].first_patch + link.there);
        for (const Link link : blocks_[block].south)
            unite(region_of_, first + link.here, blocks_[block + layout_.across()].first_patch + link.there);
    }
    number_sets(region_of_);
}

} // namespace weft::detail
