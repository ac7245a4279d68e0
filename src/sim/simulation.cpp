#include <weft/sim/simulation.hpp>

#include "determinism_check.hpp"
#include "event_relay.hpp"
#include "journal_data.hpp"
#include "mail.hpp"

#include <weft/assets/assets.hpp>
#include <weft/core/job_pool.hpp>
#include <weft/core/log.hpp>
#include <weft/core/random.hpp>
#include <weft/core/text.hpp>
#include <weft/ecs/dynamic.hpp>
#include <weft/save/prefab.hpp>
#include <weft/sim/actions.hpp>
#include <weft/sim/detail/confirming.hpp>
#include <weft/sim/input.hpp>
#include <weft/sim/messages.hpp>

namespace weft {
namespace detail {
namespace {

/// A resource of the view, which is the one place that a parameter's set-up can reach.
struct Services {
    static constexpr bool view = true;
    static constexpr bool reflect = false;
    static constexpr const char* type_name = "weft::Services";

    Mail* mail = nullptr;
    EventRelay* relay = nullptr;
    const Assets* assets = nullptr;
    const Prefabs* prefabs = nullptr;
    SimulationOptions* options = nullptr;
    TickListener* onlooker = nullptr; ///< Of the next `tick_unseen`.
};

const Services& services_of(const SystemSetup& setup) {
    const Services* services = setup.world(Role::View).try_resource<Services>();
    if (services == nullptr) setup.refuse("takes a parameter that only a Simulation or an App can give");
    return *services;
}

} // namespace

const Inbox& open_inbox(SystemSetup& setup, const TypeInfo& message) {
    if (setup.home() == Role::View)
        setup.refuse(concat("reads the message ", message.name, ", and messages reach only tick systems"));
    if (const std::string why = why_not_a_message(message); !why.empty()) setup.refuse(concat("cannot read ", why));
    return services_of(setup).mail->open(message);
}

void await_verdict(SystemSetup& setup, const TypeInfo& event, Verdict verdict, SendVerdict send) {
    const std::string wanted = concat(verdict == Verdict::Canceled ? "Canceled<" : "Confirmed<", event.name, '>');
    if (setup.home() == Role::Simulation)
        setup.refuse(concat("reads ", wanted, ", and only frame systems may know that ticks are run again"));
    if (!event.reflected) setup.refuse(concat("reads ", wanted, ", which is not reflected: ", event.why_not_reflected));
    services_of(setup).relay->await(event, verdict, send);
}

const Assets& assets_of(SystemSetup& setup) {
    return *services_of(setup).assets;
}

const Prefabs& prefabs_of(SystemSetup& setup) {
    return *services_of(setup).prefabs;
}

Result<> tick_aside(Simulation& simulation, const TickInput& input, TickListener& listener) {
    simulation.view().resource<Services>().onlooker = &listener;
    return simulation.tick_unseen(input);
}

void confirm_each_tick(Simulation& simulation, bool each) {
    simulation.confirm(simulation.ticks());
    simulation.view().resource<Services>().options->confirm_ticks = each;
}

} // namespace detail

namespace {

/// A resource until `Phase::Start` runs. It is part of the value, so that going back to before the start starts again.
struct NotStarted {
    static constexpr const char* type_name = "weft::NotStarted";
};

Time time_at(Tick tick, int rate) {
    return {tick, rate, 1.0F / static_cast<float>(rate)};
}

class Unseen final : public TickListener {
public:
    bool pass_to_view(ConstValue /*event*/) override { return false; }
};

Error at_tick(Tick tick, const Result<>& failed) {
    return Error(concat("tick ", tick, ": ", failed.error().what()));
}

Result<> start_once(Simulation& simulation) {
    simulation.schedule().prepare();
    if (simulation.started()) return {};
    simulation.world().remove_resource<NotStarted>();
    const auto run_start = [&] { simulation.schedule().run_start(); };
    if (simulation.options().check_determinism) return detail::start_twice(simulation.world(), run_start);
    run_start();
    return {};
}

void apply_edits(World& world, std::span<const Edit> edits, Tick now, TickListener& listener) {
    for (const Edit& edit : edits)
        if (const Result<> made = apply_edit(world, edit); !made) log::warning(at_tick(now, made).what());
    if (!edits.empty() && listener.follows_systems()) listener.system_finished(edit_step_name);
}

Result<> check_actions(std::span<const ActionValue> actions) {
    for (const ActionValue& value : actions)
        if (value.player >= max_players || value.action >= max_actions)
            return Error(concat("action ", value.action, " of player ", value.player,
                                " is refused: actions are from 0 to ", max_actions - 1, ", and players from 0 to ",
                                max_players - 1));
    return {};
}

} // namespace

struct Simulation::Parts {
    explicit Parts(const SimulationOptions& chosen) : options(chosen) {}

    SimulationOptions options;
    JobPool jobs{options.threads};
    Assets assets;
    Prefabs prefabs{assets};
    World world;
    World view{Role::View};
    detail::Mail mail;
    detail::EventRelay relay{view, options.rerun_window};
    Schedule schedule{world, &view};
    std::uint64_t jumps = 0;
};

Simulation::Simulation(const SimulationOptions& options) : parts_(std::make_unique<Parts>(options)) {
    if (options.tick_rate < 1 || options.tick_rate > max_tick_rate)
        throw Error(concat("tick_rate is ", options.tick_rate, ", but must be from 1 to ", max_tick_rate));
    world().use_jobs(&parts_->jobs);
    world().insert_resource(time_at(0, options.tick_rate));
    world().insert_resource(NotStarted{});
    world().insert_resource(Input{});
    world().insert_resource(Random::seeded(options.seed));
    view().use_jobs(&parts_->jobs);
    view().insert_resource(
        detail::Services{&parts_->mail, &parts_->relay, &parts_->assets, &parts_->prefabs, &parts_->options});
    view().insert_resource(FrameTime{});
    view().insert_resource(Actions{});
    view().insert_resource(Messages{});
}

Simulation::~Simulation() = default;

const SimulationOptions& Simulation::options() const {
    return parts_->options;
}

World& Simulation::world() {
    return parts_->world;
}

const World& Simulation::world() const {
    return parts_->world;
}

World& Simulation::view() {
    return parts_->view;
}

Schedule& Simulation::schedule() {
    return parts_->schedule;
}

Assets& Simulation::assets() {
    return parts_->assets;
}

JobPool& Simulation::jobs() {
    return parts_->jobs;
}

Prefabs& Simulation::prefabs() {
    return parts_->prefabs;
}

void Simulation::refuse_second(const TypeInfo& state) const {
    if (read_resource(world(), state)) throw Error(concat(state.name, " was added twice"));
}

void Simulation::start() {
    start_once(*this).value();
}

bool Simulation::started() const {
    return world().try_resource<NotStarted>() == nullptr;
}

Result<> Simulation::admit(const TickInput& input) {
    schedule().prepare();
    if (const Result<> checked = check_actions(input.actions); !checked) return at_tick(ticks(), checked);
    if (const Result<> delivered = parts_->mail.deliver(input.messages); !delivered) return at_tick(ticks(), delivered);
    return start_once(*this);
}

Result<> Simulation::tick(const TickInput& input) {
    const Tick now = ticks();
    if (Result<> admitted = admit(input); !admitted) return admitted;

    detail::EventRelay& relay = parts_->relay;
    relay.begin_tick(now);
    Result<> outcome;
    if (options().check_determinism)
        outcome = detail::run_twice(world(), relay, [&](TickListener& listener) { run_tick(input, listener); });
    else
        run_tick(input, relay);
    relay.end_tick();
    if (options().confirm_ticks) relay.confirm(now + 1);
    return outcome ? outcome : at_tick(now, outcome);
}

Result<> Simulation::tick_unseen(const TickInput& input) {
    TickListener* const onlooker = std::exchange(view().resource<detail::Services>().onlooker, nullptr);
    if (Result<> admitted = admit(input); !admitted) return admitted;
    Unseen listener;
    run_tick(input, onlooker != nullptr ? *onlooker : listener);
    return {};
}

void Simulation::run_tick(const TickInput& input, TickListener& listener) {
    const Tick now = ticks();
    world().resource<Input>().advance(input.actions);
    if (listener.follows_systems()) listener.system_finished(detail::input_step_name);
    apply_edits(world(), parts_->mail.edits(), now, listener);
    schedule().run_tick(listener);
    world().resource<Time>() = time_at(now + 1, options().tick_rate);
    if (listener.follows_systems()) listener.system_finished(detail::clock_step_name);
}

Tick Simulation::ticks() const {
    return world().resource<Time>().tick;
}

void Simulation::take_input(TickInput& input) {
    view().resource<Actions>().take(input.actions);
    view().resource<Messages>().take(input.messages);
    // Here too, so that no replay holds what was not applied.
    std::erase_if(input.messages, [&](const Message& message) { return parts_->mail.turn_away(message); });
}

std::vector<const TypeInfo*> Simulation::message_types() {
    schedule().prepare();
    return parts_->mail.types();
}

void Simulation::restore(const Snapshot& snapshot) {
    world().restore(snapshot);
    ++parts_->jumps;
}

void Simulation::load(const Snapshot& snapshot) {
    restore(snapshot);
    // A world that was built by hand may lack these.
    const Time* time = world().try_resource<Time>();
    world().insert_resource(time_at(time == nullptr ? 0 : time->tick, options().tick_rate));
    if (world().try_resource<Input>() == nullptr) world().insert_resource(Input{});
    if (world().try_resource<Random>() == nullptr) world().insert_resource(Random::seeded(options().seed));
    parts_->relay.start_afresh(ticks());
    world().remove_resource<NotStarted>();
}

std::uint64_t Simulation::jumps() const {
    return parts_->jumps;
}

void Simulation::confirm(Tick count) {
    if (count > ticks()) throw Error(concat("cannot confirm ", count, " ticks, since only ", ticks(), " have run"));
    parts_->relay.confirm(count);
}

void accept_edits(Simulation& simulation, bool accepted) {
    simulation.view().resource<detail::Services>().mail->accept_edits(accepted);
}

bool accepts_edits(Simulation& simulation) {
    return simulation.view().resource<detail::Services>().mail->accepts_edits();
}

} // namespace weft
