#pragma once

// Which scenes are loaded, and whose each entity is. All of it is plain data in the simulation, with scenes by name.

#include <weft/ecs/entity.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace weft {

class World;

struct PushOptions {
    bool pause_below = true;
};

/// The stack of scenes: a resource of the simulation, made by the first `add_scene`. Changes are made in the order
/// asked for, as the next tick begins. If one names no scene, none is made, and that tick throws with the nearest name.
///
///     void pause_key(const weft::Input& input, weft::Scenes& scenes) {
///         if (input.pressed(Action::Pause)) scenes.push("menu");
///     }
struct Scenes {
    static constexpr const char* type_name = "weft::Scenes";

    struct Layer {
        std::string name;
        bool pauses_below = false;
    };
    enum class Verb : std::uint8_t { GoTo, Push, Replace, Pop };
    struct Request {
        Verb verb = Verb::Pop;
        Layer layer;
    };

    std::vector<Layer> stack; ///< The top is last. Only the engine writes it.
    std::vector<Request> requests;
    bool begun = false;

    /// Unloads every scene, top first, and loads this one. Going to a scene that is loaded starts it afresh.
    void go_to(std::string_view name) { requests.push_back({Verb::GoTo, {std::string(name)}}); }
    /// Loads a scene over the others. Does nothing if it is loaded already.
    void push(std::string_view name, const PushOptions& options = {}) {
        requests.push_back({Verb::Push, {std::string(name), options.pause_below}});
    }
    /// Unloads the top scene, and pushes this one as that was pushed.
    void replace(std::string_view name) { requests.push_back({Verb::Replace, {std::string(name)}}); }
    /// Unloads the top scene, if there is one.
    void pop() { requests.emplace_back(); }

    /// Empty if there is none.
    [[nodiscard]] std::string_view top() const { return stack.empty() ? std::string_view() : stack.back().name; }
    [[nodiscard]] bool loaded(std::string_view name) const;
    /// Whether it is loaded, and no scene above pauses it.
    [[nodiscard]] bool running(std::string_view name) const;
};

/// The entity and its descendants outlive every scene. What is spawned while no scene is loaded is given one.
struct Persistent {
    static constexpr const char* type_name = "weft::Persistent";

    bool pauses = true; ///< Whenever a scene is paused, as a hero should be and a fade should not.
};

/// Whose an entity is. One without it goes with its parent, or else with the top scene, and is given one when the stack
/// next changes. Add it yourself to spawn into a scene further down.
struct InScene {
    static constexpr const char* type_name = "weft::InScene";

    std::string name;
};

/// The engine leaves this entity's `Velocity`, `Lifetime`, `Timer`, `Animation` and tweens alone. It is still drawn,
/// and still matches queries. The stack of scenes adds and removes it.
struct Paused {
    static constexpr const char* type_name = "weft::Paused";

    int timer_fired = 0; ///< What its `Timer::fired` was as the pause began, and will be as it ends.
};

/// The name of the scene that will take the entity with it. Empty for one that persists or is dead. O(depth).
[[nodiscard]] std::string scene_of(const World& world, Entity entity);

} // namespace weft
