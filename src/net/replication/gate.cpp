#include "gate.hpp"

#include "../transport/terms.hpp"

#include <weft/core/codec.hpp>
#include <weft/ecs/detail/mirroring.hpp>
#include <weft/scene/transform.hpp>
#include <weft/sim/messages.hpp>
#include <weft/sim/simulation.hpp>

namespace weft::net::detail::replica {

/// Systems cannot be taken away again, so they find the gate here, or that there is none.
struct Gate::Doorway {
    static constexpr bool view = true;
    static constexpr bool reflect = false;
    static constexpr const char* type_name = "weft::net::Doorway";

    Gate* gate = nullptr;
};

struct Gate::Opening {
    const Doorway* doorway;

    void update(World& world, MessageReader<ServerState> states) const {
        for (const auto& received : states)
            if (doorway->gate != nullptr) doorway->gate->open(world, received.message);
    }
};

struct Gate::Closing {
    const Doorway* doorway;

    void update(World& world, MessageReader<ServerState> states) const {
        for (const auto& received : states)
            if (doorway->gate != nullptr) doorway->gate->close(world, received.message);
    }
};

Gate::Gate(Simulation& simulation, const Schema& schema) : simulation_(&simulation), schema_(&schema), mirror_(schema) {
    auto* doorway = simulation.view().try_resource<Doorway>();
    if (doorway == nullptr) {
        doorway = &simulation.view().insert_resource(Doorway{});
        simulation.add_system(Phase::Input, Opening{doorway}, {.priority = 2 * first_priority, .name = guest_system});
        simulation.add_system(Phase::Late, Closing{doorway}, {.priority = 2 * last_priority, .name = guest_system});
    }
    if (doorway->gate != nullptr) throw Error("this simulation is a client already; destroy that session first");
    doorway->gate = this;
    skip(schema.authority_systems);
}

Gate::~Gate() {
    simulation_->view().try_resource<Doorway>()->gate = nullptr;
    simulation_->view().try_resource<weft::detail::SkippedSystems>()->names.clear();
}

void Gate::skip(std::vector<std::string> systems) {
    simulation_->view().insert_resource(weft::detail::SkippedSystems{std::move(systems)});
}

Result<> Gate::tick(std::span<const ActionValue> actions, const ServerState& state) {
    TickInput input;
    input.actions.assign(actions.begin(), actions.end());
    input.messages.push_back(Message::from(value_of(state)));
    return simulation_->tick(input);
}

Result<> Gate::jump(Tick ticks, const ServerState& state) {
    std::vector<std::string> all;
    for (const SystemTiming& system : simulation_->schedule().timings())
        if (system.name != guest_system) all.emplace_back(system.name);
    simulation_->world().resource<Time>().tick = ticks - 1;
    simulation_->load(simulation_->snapshot());
    skip(std::move(all));
    Result<> ran = tick({}, state);
    skip(schema_->authority_systems);
    return ran;
}

void Gate::open(World& world, const ServerState& state) {
    // The server's events are for the view. What they did to the world comes with its state.
    if (closing_turn_) weft::detail::withdraw_events(world, *closing_turn_);
    mirror_.note(state.remote);
    mirror_.impose(world);
}

void Gate::close(World& world, const ServerState& state) {
    if (state.corrects) mirror_.correct(world, state.predicted);
    mirror_.impose(world);
    update_world_transforms(world);

    predicted_events_.clear();
    for (std::size_t place = 0; place < schema_->events.size(); ++place) {
        const TypeInfo& type = *schema_->events[place].type;
        const auto [first, count] = weft::detail::events_of_tick(world, type, false);
        for (std::size_t index = 0; index < count; ++index)
            predicted_events_.push_back({place, hash_value({type, first + index * type.size})});
    }
    closing_turn_ = weft::detail::present_turn(world);
    for (ByteReader reader(state.events); reader.remaining() > 0;) {
        OwnedValue event(*schema_->events[reader.read_varint()].type);
        decode(event.get(), reader);
        send_event(world, event.get());
    }
}

} // namespace weft::net::detail::replica
