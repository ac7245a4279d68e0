// How a world of blocks joins a simulation.

#include "land_limits.hpp"
#include "land_scout.hpp"
#include "land_source.hpp"

#include <weft/core/detail/quiet_log.hpp>
#include <weft/core/log.hpp>
#include <weft/sim/simulation.hpp>

#include <set>

namespace weft::voxel::detail {
namespace {

/// Warns once of each name in the edited chunks that has no type.
class UnknownBlockWarner {
public:
    void update(const ChunkTree& chunks, const BlockTypes& types) {
        // The warning would be dropped, and never given again.
        if (weft::detail::QuietLog::active()) return;
        if (std::exchange(searched_types_, &types) != &types) searched_ = {};
        chunks.each_change(searched_, [&](IVec3 place) {
            if (const Shared<Chunk>* chunk = chunks.find(place))
                for (const Block block : (*chunk)->palette())
                    if (!types.knows(block) && reported_.insert(block).second)
                        log::warning("the world holds the block '", block.name(),
                                     "', which has no type; it is kept, and stands as a solid cube");
        });
        searched_ = chunks;
    }

private:
    ChunkTree searched_;
    const BlockTypes* searched_types_ = nullptr;
    std::set<Block> reported_;
};

/// What the simulation keeps about its land between ticks, none of which decides anything.
struct LandKeeper {
    std::shared_ptr<LandSource> source;
    LandScout scout;
    UnknownBlockWarner warner;
};

/// A resource of the view, which is the one place that a parameter's set-up can reach.
struct LandService {
    static constexpr bool view = true;
    static constexpr bool reflect = false;
    static constexpr const char* type_name = "weft::voxel::LandService";

    std::unique_ptr<LandKeeper> keeper;
};

struct PrepareLand {
    LandSource* source;

    void update(World& world, MessageReader<ReloadedBlocks> reloads) const {
        for (const auto& [player, reloaded] : reloads) world.insert_resource(reloaded);
        // A save from before the game had blocks lacks it, and systems that run side by side cannot insert it.
        if (world.try_resource<LandValue>() == nullptr) world.insert_resource(LandValue{source->first_terrain});
    }
};

struct KeepLand {
    LandKeeper* keeper;

    void update(const LandValue& land, const ReloadedBlocks* reloaded, LandScout::Explorers explorers) const {
        keeper->warner.update(land.chunks, keeper->source->blocks.version(reloaded).types);
        keeper->scout.update(land.terrain, explorers);
    }
};

} // namespace

const std::shared_ptr<LandSource>& land_source_in(const World& view) {
    const auto* service = view.try_resource<LandService>();
    if (service == nullptr) throw Error("weft::voxel::Voxels needs weft::add_voxels(simulation) to be called first");
    return service->keeper->source;
}

VoxelsParam::VoxelsParam(SystemSetup& setup, SystemSetup::Access access) : voxels_(declared(setup, access)) {}

Voxels VoxelsParam::declared(SystemSetup& setup, SystemSetup::Access access) {
    if (access == SystemSetup::Access::Write && setup.home() == Role::View)
        setup.refuse("writes Voxels, which belong to the simulation; take them as const Voxels&, or send a message");
    setup.use_resource(type_of<ReloadedBlocks>(), SystemSetup::Access::Read);
    return {land_source_in(setup.world(Role::View)), &setup.use_resource(type_of<LandValue>(), access)};
}

} // namespace weft::voxel::detail

void weft::add_voxels(Simulation& simulation, voxel::VoxelOptions options) {
    using namespace voxel;
    using namespace voxel::detail;
    if (simulation.view().try_resource<LandService>() != nullptr) throw Error("weft::add_voxels was called twice");
    if (!options.types && !options.blocks) throw Error("weft::add_voxels needs a block file, or else block types");
    declare_land_settings(options.terrain);
    if (options.terrain.seed == 0) options.terrain.seed = simulation.options().seed;

    const auto source_of = [&](auto... block_origin) {
        return std::make_shared<LandSource>(options.terrain, std::move(options.generator), options.spare_columns,
                                            std::move(block_origin)...);
    };
    const auto source = options.types ? source_of(*options.types) : source_of(simulation.assets(), options.blocks);
    auto keeper = std::make_unique<LandKeeper>(LandKeeper{source, {source->columns, simulation.jobs()}});

    simulation.world().insert_resource(LandValue{options.terrain});
    if (!options.types)
        simulation.add_system(Phase::Controls, BlockFileWatcher(source->blocks, options.blocks),
                              {.name = "weft::watch_blocks"});
    simulation.add_system(Phase::Input, PrepareLand{source.get()},
                          {.priority = first_priority, .name = "weft::prepare_land"});
    simulation.add_system(Phase::Late, KeepLand{keeper.get()}, {.priority = last_priority, .name = "weft::keep_land"});
    simulation.view().insert_resource(LandService{std::move(keeper)});
}
