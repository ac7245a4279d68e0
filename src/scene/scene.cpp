#include <weft/scene/scene.hpp>

#include "membership.hpp"

#include <weft/core/text.hpp>
#include <weft/save/detail/suggestion.hpp>

#include <algorithm>
#include <deque>

namespace weft {
namespace {

/// Knows a simulation's scenes, and makes the changes that its `Scenes` asks for.
class Director {
public:
    Scene add(Simulation& simulation, std::string_view name) {
        if (std::ranges::count(known_, name, &detail::SceneHooks::name) > 0)
            throw Error(concat("the scene '", name, "' was added twice"));
        return Scene(known_.emplace_back(simulation, name));
    }

    detail::SceneHooks& find(std::string_view name) {
        const auto found = std::ranges::find(known_, name, &detail::SceneHooks::name);
        if (found != known_.end()) return *found;
        std::vector<std::string_view> names;
        names.reserve(known_.size());
        for (const detail::SceneHooks& scene : known_) names.emplace_back(scene.name);
        throw Error(concat("there is no scene '", name, '\'', detail::suggestion(name, names)));
    }

    void change_scenes(World& world) {
        // A save may be older than the game's scenes.
        if (world.try_resource<Scenes>() == nullptr) world.insert_resource(Scenes{});
        auto& scenes = world.resource<Scenes>();
        if (!std::exchange(scenes.begun, true) && scenes.requests.empty()) scenes.go_to(known_.front().name);
        for (const Scenes::Layer& layer : scenes.stack) find(layer.name);

        // What hooks ask for waits for the next tick, so that two scenes cannot load each other for ever.
        const std::vector<Scenes::Request> requests = std::exchange(scenes.requests, {});
        if (requests.empty()) {
            if (missed_a_pause(world, scenes)) detail::mark_paused(world, scenes);
            return;
        }
        check_names(world, requests);
        for (const Scenes::Request& request : requests) carry_out(world, scenes, request);
    }

private:
    /// Whether something was spawned into a paused scene.
    static bool missed_a_pause(const World& world, const Scenes& scenes) {
        if (scenes.stack.empty() || scenes.running(scenes.stack.front().name)) return false;
        bool missed = false;
        for (const auto [entity, member] : world.query<const InScene, Without<Paused>>())
            missed |= scenes.loaded(member.name) && !scenes.running(member.name);
        return missed;
    }

    void check_names(const World& world, const std::vector<Scenes::Request>& requests) {
        for (const Scenes::Request& request : requests)
            if (request.verb != Scenes::Verb::Pop) find(request.layer.name);
        world.query<const InScene, Maybe<const Disabled>>().each(
            [&](const InScene& member, const Disabled* /*disabled*/) { find(member.name); });
    }

    void carry_out(World& world, Scenes& scenes, Scenes::Request request) {
        if (request.verb == Scenes::Verb::GoTo) {
            while (!scenes.stack.empty()) unload_top(world, scenes);
        } else if (request.verb != Scenes::Verb::Push && !scenes.stack.empty()) {
            request.layer.pauses_below = scenes.stack.back().pauses_below;
            unload_top(world, scenes);
        }
        const bool loads = request.verb != Scenes::Verb::Pop && !scenes.loaded(request.layer.name);
        if (loads) {
            detail::claim_entities(world, std::string(scenes.top()));
            scenes.stack.push_back(request.layer);
        }
        detail::mark_paused(world, scenes);
        if (loads) run(find(request.layer.name).load, "loading", request.layer.name);
    }

    void unload_top(World& world, Scenes& scenes) {
        detail::SceneHooks& leaving = find(scenes.top());
        run(leaving.unload, "unloading", leaving.name);
        detail::claim_entities(world, leaving.name);
        detail::destroy_members(world, leaving.name);
        if (!scenes.stack.empty()) scenes.stack.pop_back();
    }

    static void run(Schedule& hooks, std::string_view doing, std::string_view scene) {
        try {
            hooks.run_start();
        } catch (const Error& error) {
            const std::string_view hook = hooks.failed_system();
            throw Error(concat(doing, " the scene '", scene, '\'', hook.empty() ? "" : concat(" in '", hook, '\''),
                               ": ", error.what()));
        }
    }

    std::deque<detail::SceneHooks> known_;
};

/// Owns the director, whose hooks must go before the worlds do.
struct ChangeScenes {
    std::unique_ptr<Director> director;

    void start(World& world) const { director->change_scenes(world); }
    void update(World& world) const { director->change_scenes(world); }
};

struct SceneDirectory {
    static constexpr bool view = true;
    static constexpr bool reflect = false;

    Director* director = nullptr;
};

} // namespace

detail::SceneHooks::SceneHooks(Simulation& owner, std::string_view scene_name)
    : simulation(&owner), name(scene_name), load(owner.world(), &owner.view()), unload(owner.world(), &owner.view()) {}

Scene add_scene(Simulation& simulation, std::string_view name) {
    if (name.empty()) throw Error("a scene needs a name");
    if (simulation.view().try_resource<SceneDirectory>() == nullptr) {
        ChangeScenes system{std::make_unique<Director>()};
        simulation.view().insert_resource(SceneDirectory{system.director.get()});
        // After the states have changed, whichever was added first.
        simulation.add_system(Phase::Input, std::move(system),
                              {.priority = first_priority + 1, .name = "weft::scenes"});
        if (simulation.world().try_resource<Scenes>() == nullptr) simulation.world().insert_resource(Scenes{});
    }
    return simulation.view().resource<SceneDirectory>().director->add(simulation, name);
}

Scene find_scene(Simulation& simulation, std::string_view name) {
    const auto* directory = simulation.view().try_resource<SceneDirectory>();
    if (directory == nullptr) throw Error(concat("there is no scene '", name, "'; none has been added"));
    return Scene(directory->director->find(name));
}

Condition in_scene(Scene scene) {
    return Condition::on<Scenes>([scene](const Scenes& scenes) { return scenes.running(scene.name()); });
}

Condition scene_loaded(Scene scene) {
    return Condition::on<Scenes>([scene](const Scenes& scenes) { return scenes.loaded(scene.name()); });
}

Condition scene_on_top(Scene scene) {
    return Condition::on<Scenes>([scene](const Scenes& scenes) { return scenes.top() == scene.name(); });
}

} // namespace weft
