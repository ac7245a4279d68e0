#pragma once

#include <weft/scene/scene_stack.hpp>
#include <weft/sim/simulation.hpp>

namespace weft {

namespace detail {

/// The code of one scene, which is no part of the world's value.
struct SceneHooks {
    SceneHooks(Simulation& owner, std::string_view scene_name);

    Simulation* simulation;
    std::string name;
    Schedule load;
    Schedule unload;
};

} // namespace detail

/// A handle to a scene's code, valid for as long as its simulation lives. Hooks are systems, and take what any tick
/// system can. Those of one kind run in the order added.
///
///     const weft::Scene level = app.add_scene("level").on_load<spawn_level>().on_update<steer>();
///     app.add_system<hud>(weft::Phase::Draw, {.when = weft::scene_loaded(level)});
class Scene {
public:
    explicit Scene(detail::SceneHooks& hooks) : hooks_(&hooks) {}

    [[nodiscard]] const std::string& name() const { return hooks_->name; }

    /// Runs as the scene joins the stack. Not after a load or a restore, which bring its entities with them.
    template <auto Function>
    Scene on_load() const {
        hooks_->load.add_system<Function>(Phase::Start);
        return checked(hooks_->load);
    }
    template <class Object>
    Scene on_load(Object object) const {
        hooks_->load.add_system(Phase::Start, std::move(object));
        return checked(hooks_->load);
    }

    /// Runs in its phase whenever the scene is loaded and not paused. For a priority or a name, use `add_system`
    /// with `in_scene`.
    template <auto Function>
    Scene on_update(Phase phase = Phase::Update) const;
    template <class Object>
    Scene on_update(Object object, Phase phase = Phase::Update) const;

    /// Runs as the scene leaves the stack, while it is still on top and its entities still live.
    template <auto Function>
    Scene on_unload() const {
        hooks_->unload.add_system<Function>(Phase::Start);
        return checked(hooks_->unload);
    }
    template <class Object>
    Scene on_unload(Object object) const {
        hooks_->unload.add_system(Phase::Start, std::move(object));
        return checked(hooks_->unload);
    }

private:
    /// A hook that breaks a rule is refused now, and not an hour into the game.
    [[nodiscard]] Scene checked(Schedule& hooks) const {
        hooks.prepare();
        return *this;
    }

    detail::SceneHooks* hooks_;
};

/// The first scene added is loaded just after `Phase::Start`, unless `Scenes` has been asked for another by then.
/// Throws if the name is empty or taken.
Scene add_scene(Simulation& simulation, std::string_view name);
/// Throws, suggesting the nearest name, if there is none.
[[nodiscard]] Scene find_scene(Simulation& simulation, std::string_view name);

// Conditions, for tick and frame systems alike.

/// Loaded, and not paused.
[[nodiscard]] Condition in_scene(Scene scene);
/// Paused or not.
[[nodiscard]] Condition scene_loaded(Scene scene);
[[nodiscard]] Condition scene_on_top(Scene scene);

template <auto Function>
Scene Scene::on_update(Phase phase) const {
    hooks_->simulation->add_system<Function>(phase, {.when = in_scene(*this)});
    return *this;
}

template <class Object>
Scene Scene::on_update(Object object, Phase phase) const {
    hooks_->simulation->add_system(phase, std::move(object), {.when = in_scene(*this)});
    return *this;
}

} // namespace weft
