#include <weft/tilemap/levels.hpp>

#include "level_build.hpp"
#include "level_library.hpp"

#include <weft/core/log.hpp>
#include <weft/ecs/commands.hpp>
#include <weft/sim/simulation.hpp>

namespace weft {
namespace {

using detail::tilemap::Build, detail::tilemap::LevelLibrary, detail::tilemap::LevelRequest;
using detail::tilemap::LevelsChanged, detail::tilemap::ReloadedLevels;

/// A resource of the view, which is the one place that a parameter's set-up can reach.
struct LevelService {
    static constexpr bool view = true;
    static constexpr bool reflect = false;
    static constexpr const char* type_name = "weft::LevelService";

    std::unique_ptr<LevelLibrary> library;
};

LevelLibrary* level_library_in(const World& view) {
    const auto* service = view.try_resource<LevelService>();
    if (service == nullptr) throw Error("weft::Levels needs a call of weft::add_levels(app) first");
    return service->library.get();
}

struct WatchLevels {
    LevelLibrary* library;

    void update(const World& world, Messages& messages) const { library->send_changes(world, messages); }
};

struct ReloadLevels {
    LevelLibrary* library;

    void update(World& world, MessageReader<LevelsChanged> changes) const {
        for (const auto& received : changes) accept(world, received.message);
    }

    void accept(World& world, const LevelsChanged& change) const {
        std::vector<Build> builds;
        try {
            builds = prepare_reloads(world, change.file, change.version, library->folders());
        } catch (const Error& error) {
            log::warning(error.what(), "; keeping the last good version");
            return;
        }
        if (world.try_resource<ReloadedLevels>() == nullptr) world.insert_resource(ReloadedLevels{});
        world.resource<ReloadedLevels>().files.insert_or_assign(change.file, change.version);
        for (Build& build : builds)
            for (const Entity level : carry_out(world, std::move(build))) world.send(LevelReloaded{level});
    }
};

Build prepare(LevelLibrary& library, const World& world, const LevelRequest& request) {
    const auto version = library.get(request.file, world.try_resource<ReloadedLevels>());
    return prepare_spawn(version.value(), request, library.folders());
}

std::vector<Entity> carry_out_later(const Commands& commands, Build build) {
    std::vector<Entity> roots(build.plan.levels.size());
    for (Entity& root : roots) root = commands.spawn();
    commands.call([kept = std::make_shared<Build>(std::move(build)), roots](World& world) {
        carry_out(world, std::move(*kept), roots);
    });
    return roots;
}

} // namespace

void add_levels(Simulation& simulation) {
    if (simulation.view().try_resource<LevelService>() != nullptr) return;
    LevelService service{std::make_unique<LevelLibrary>(simulation.assets(), simulation.prefabs())};
    LevelLibrary* library = simulation.view().insert_resource(std::move(service)).library.get();
    detail::tilemap::observe_levels(simulation.world());
    simulation.add_system(Phase::Controls, WatchLevels{library}, {.name = "weft::watch_levels"});
    // Before the scenes change, so that what comes into a paused one is paused at once.
    simulation.add_system(Phase::Input, ReloadLevels{library},
                          {.priority = first_priority, .name = "weft::reload_levels"});
}

Levels::Levels(Simulation& simulation) : library_(level_library_in(simulation.view())), world_(&simulation.world()) {}

Levels::Levels(SystemSetup& setup)
    : library_(level_library_in(setup.world(Role::View))),
      world_(&setup.use_resource(type_of<ReloadedLevels>(), SystemSetup::Access::Read)) {}

Entity Levels::spawn(World& world, AssetId file, const LevelOptions& options) const {
    return carry_out(world, prepare(*library_, *world_, {file, options})).front();
}

Entity Levels::spawn(const Commands& commands, AssetId file, const LevelOptions& options) const {
    return carry_out_later(commands, prepare(*library_, *world_, {file, options})).front();
}

std::vector<Entity> Levels::spawn_world(World& world, AssetId file, const LevelOptions& options) const {
    return carry_out(world, prepare(*library_, *world_, {file, options, true}));
}

std::vector<Entity> Levels::spawn_world(const Commands& commands, AssetId file, const LevelOptions& options) const {
    return carry_out_later(commands, prepare(*library_, *world_, {file, options, true}));
}

Result<> Levels::check(AssetId file, const LevelOptions& options) const {
    try {
        prepare(*library_, *world_, {file, options});
        return {};
    } catch (const Error& error) {
        return error;
    }
}

Result<Shared<LevelFile>> Levels::get(AssetId file) const {
    const auto version = library_->get(file, world_->try_resource<ReloadedLevels>());
    if (!version) return version.error();
    return version->levels;
}

void Levels::add(AssetId name, LevelFile levels) {
    library_->add(name, std::move(levels));
}

} // namespace weft
