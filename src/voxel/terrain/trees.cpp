// Each square of a grid may hold one tree. A plot grows every tree that can reach it, in an order that all plots
// share, and keeps the cells that are its own.

#include "plot.hpp"

#include <weft/core/random.hpp>

#include <optional>

namespace weft::voxel::natural {
namespace {

constexpr int tree_square = 4;
constexpr int tree_reach = 5;
constexpr int tallest_tree = 16;

enum class Species : std::uint8_t { Oak, GreatOak, Shrub, Birch, Spruce, Saguaro };

/// Draws one tree. Its random numbers never depend on which plot it is drawn in.
class Sapling {
public:
    Sapling(Plot& plot, IVec3 root, Random random) : plot_(&plot), root_(root), random_(random) {}

    void grow(Species species) {
        if (plot_->contains(root_) && species != Species::Saguaro) (*plot_)[root_ - IVec3{0, 1, 0}] = Dirt;
        switch (species) {
        case Species::Oak: return oak();
        case Species::GreatOak: return great_oak();
        case Species::Shrub: return shrub();
        case Species::Birch: return birch();
        case Species::Spruce: return spruce();
        case Species::Saguaro: return saguaro();
        }
    }

private:
    static bool is_leaves(std::uint16_t material) { return material >= OakLeaves && material <= SpruceLeaves; }

    void put(IVec3 offset, Material material) {
        const IVec3 cell = root_ + offset;
        if (math::abs(offset.x) > tree_reach || math::abs(offset.z) > tree_reach || !plot_->contains(cell)) return;
        std::uint16_t& there = (*plot_)[cell];
        if (there == Air || (is_leaves(there) && !is_leaves(material))) there = material;
    }

    void stem(IVec3 foot, int length, Material material) {
        for (int y = 0; y < length; ++y) put(foot + IVec3{0, y, 0}, material);
    }

    /// A level disc with a ragged rim. A leaf is there only if one nearer the middle is, so none hangs loose.
    void bough(IVec3 middle, float radius, Material leaves) {
        for (const IVec2 quarter : {IVec2{1, 1}, IVec2{-1, 1}, IVec2{1, -1}, IVec2{-1, -1}}) {
            const float rim = radius + random_.range(-0.25F, 0.25F);
            for (int z = 0; z <= tree_reach; ++z)
                for (int x = 0; static_cast<float>(x * x + z * z) <= rim * rim; ++x)
                    put(middle + IVec3{x * quarter.x, 0, z * quarter.y}, leaves);
        }
    }

    /// Boughs of these radii, from `foot` upwards.
    void crown(IVec3 foot, std::initializer_list<float> radii, float scale, Material leaves) {
        for (const float radius : radii) {
            bough(foot, radius * scale, leaves);
            ++foot.y;
        }
    }

    static IVec3 sideways(int turn) {
        constexpr std::array<IVec3, 4> ways{{{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}}};
        return ways[static_cast<std::size_t>(turn % 4)];
    }

    void oak() {
        const int trunk = random_.range(5, 8);
        stem({}, trunk, OakLog);
        crown({0, trunk - 3 + (trunk == 5 ? 1 : 0), 0}, {2.1F, 2.9F, 2.9F, 2.3F, 1.3F}, random_.range(0.9F, 1.15F),
              OakLeaves);
    }

    void great_oak() {
        const int trunk = random_.range(9, 12);
        stem({}, trunk, OakLog);
        crown({0, trunk - 2, 0}, {2.8F, 3.6F, 3.5F, 2.8F, 1.6F}, 1, OakLeaves);
        for (int turn = 0; turn < 4; ++turn) {
            const IVec3 fork{0, trunk - random_.range(3, 6), 0};
            const IVec3 way = sideways(turn);
            const IVec3 tip = fork + way * 2 + sideways(turn + 1) * random_.range(-1, 2);
            put(fork + way, OakLog);
            put(fork + way * 2, OakLog);
            stem(tip, 2, OakLog);
            crown(tip + IVec3{0, 1, 0}, {2.6F, 2.9F, 1.9F}, 1, OakLeaves);
        }
    }

    void shrub() {
        stem({}, 1, OakLog);
        crown({}, {1.6F, 1.1F}, random_.range(0.9F, 1.2F), OakLeaves);
    }

    void birch() {
        const int trunk = random_.range(7, 11);
        stem({}, trunk, BirchLog);
        crown({0, trunk - 4, 0}, {1.4F, 2.2F, 2.4F, 2.2F, 1.6F, 1.1F}, random_.range(0.95F, 1.1F), BirchLeaves);
    }

    void spruce() {
        const int trunk = random_.range(7, 14);
        stem({}, trunk, SpruceLog);
        stem({0, trunk, 0}, 2, SpruceLeaves);
        for (int down = 0; down <= trunk - 2; ++down) {
            const float spread = 1.3F + 0.22F * static_cast<float>(down);
            if (down != 1) bough({0, trunk - down, 0}, down % 2 == 0 ? spread : spread * 0.55F, SpruceLeaves);
        }
    }

    void saguaro() {
        const int trunk = random_.range(2, 7);
        stem({}, trunk, Cactus);
        if (trunk < 5) return;
        const int turn = random_.range(0, 4);
        for (int arm = 0; arm < 2; ++arm) {
            const IVec3 way = sideways(turn + 2 * arm);
            const IVec3 fork{0, trunk - 4 + arm, 0};
            put(fork + way, Cactus);
            stem(fork + way * 2, 2 + (trunk + arm) % 2, Cactus);
        }
    }

    Plot* plot_;
    IVec3 root_;
    Random random_;
};

/// `luck` decides whether there is a tree, and `kind` which. Both are from 0 to 1.
std::optional<Species> species_for(const Site& site, float grove, float luck, float kind) {
    if (site.biome == Biome::Sea || site.biome == Biome::Beach || site.above_trees) return {};
    const float woods = math::smoothstep(-0.06F, 0.12F, site.rain);
    if (site.arid) return luck < 0.025F ? std::optional(Species::Saguaro) : std::nullopt;
    if (site.frozen || site.biome == Biome::Mountains)
        return luck < math::lerp(0.025F, 0.24F, woods) ? std::optional(Species::Spruce) : std::nullopt;
    if (luck >= math::lerp(0.011F, 0.31F, woods)) return {};
    if (kind < math::lerp(0.4F, 0.12F, woods)) return Species::Shrub;
    if (kind > math::lerp(0.75F, 0.92F, woods)) return Species::GreatOak;
    if (grove + 0.6F * (kind - 0.5F) > 0.17F) return Species::Birch;
    return grove + 0.6F * (kind - 0.5F) < -0.45F ? Species::Spruce : Species::Oak;
}

} // namespace

void grow_trees(Plot& plot) {
    const Hash seed = seed_for(plot.terrain(), Use::Trees);
    const Noise groves(seed_for(plot.terrain(), Use::Groves), {90});
    constexpr int margin = (tree_reach + tree_square - 1) / tree_square * tree_square;
    for (int z = -margin; z < chunk_side + margin; z += tree_square) {
        for (int x = -margin; x < chunk_side + margin; x += tree_square) {
            Random random{hash_at(seed, plot.corner() + IVec2{x, z})};
            // The square's last row and column stay empty, so that no two trunks touch.
            IVec2 place{x, z};
            place.x += random.range(0, tree_square - 1);
            place.y += random.range(0, tree_square - 1);
            const float luck = random.unit();
            const float kind = random.unit();

            const Site site = plot.site(place);
            if (site.height + tallest_tree > plot.terrain().height) continue;
            const std::optional<Species> species = species_for(site, groves.at(plot.corner() + place), luck, kind);
            if (!species || cave_opens_at(plot, place)) continue;
            const Material surface = surface_at(plot, place);
            if (surface == Grass || surface == SnowyGrass || surface == Sand)
                Sapling(plot, {place.x, site.height, place.y}, random).grow(*species);
        }
    }
}

} // namespace weft::voxel::natural
