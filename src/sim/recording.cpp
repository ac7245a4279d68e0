#include <weft/sim/recording.hpp>

#include <weft/core/codec.hpp>
#include <weft/core/text.hpp>
#include <weft/save/save_file.hpp>
#include <weft/sim/detail/replay_rules.hpp>
#include <weft/sim/detail/system_names.hpp>
#include <weft/sim/edit.hpp>

#include <algorithm>
#include <map>

namespace weft {
namespace {

std::uint32_t check_of(const Simulation& simulation) {
    return static_cast<std::uint32_t>(simulation.world().hash());
}

const TypeInfo* message_type(Simulation& simulation, std::string_view name) {
    if (name == Edit::type_name) return &type_of<Edit>();
    for (const TypeInfo* type : simulation.message_types())
        if (type->name == name) return type;
    return nullptr;
}

void describe_message(Simulation& simulation, const Message& message, Replay& replay) {
    if (std::ranges::count(replay.message_types, message.type, &Replay::MessageType::name) > 0) return;
    if (const TypeInfo* type = message_type(simulation, message.type))
        replay.message_types.push_back({message.type, replay.schema.add(*type)});
}

} // namespace

void detail::describe_messages(Simulation& simulation, const TickInput& input, Replay& replay) {
    for (const Message& message : input.messages) describe_message(simulation, message, replay);
}

void detail::describe_rules(Simulation& simulation, Replay& replay) {
    replay.systems = detail::tick_system_names(simulation);
    replay.assets = simulation.assets().records();
    replay.actions = simulation.view().resource<Actions>().declared();
}

ReplayRecorder::ReplayRecorder(Simulation& simulation, GameIdentity game) : simulation_(&simulation) {
    replay_.game = std::move(game);
    replay_.tick_rate = simulation.options().tick_rate;
    replay_.seed = simulation.options().seed;
    begin_here();
}

void ReplayRecorder::begin_here() {
    if (simulation_->started()) replay_.save = world_to_bytes(simulation_->world()).value();
    simulation_->start();
    replay_.first_tick = simulation_->ticks();
    replay_.inputs.clear();
    replay_.checks = {check_of(*simulation_)};
    jumps_ = simulation_->jumps();
}

void ReplayRecorder::follow_jump() {
    const Tick kept = simulation_->ticks() - replay_.first_tick;
    const bool last_tick_failed = replay_.checks.size() == replay_.inputs.size();
    if (kept == replay_.inputs.size() && jumps_ == simulation_->jumps() && !last_tick_failed) return;
    if (kept >= replay_.checks.size() || replay_.checks[kept] != check_of(*simulation_)) {
        begin_here();
        return;
    }
    replay_.inputs.resize(kept);
    replay_.checks.resize(kept + 1);
    jumps_ = simulation_->jumps();
}

void ReplayRecorder::describe(const Message& message) {
    describe_message(*simulation_, message, replay_);
}

Result<> ReplayRecorder::tick(const TickInput& input) {
    follow_jump();
    const Tick before = simulation_->ticks();
    for (const Message& message : input.messages) describe(message);
    replay_.inputs.push_back(input);
    Result<> outcome = simulation_->tick(input);
    if (simulation_->ticks() == before)
        replay_.inputs.pop_back();
    else
        replay_.checks.push_back(check_of(*simulation_));
    return outcome;
}

Replay ReplayRecorder::replay() const {
    // On a copy, since a seek may yet return to the ticks ahead.
    ReplayRecorder present = *this;
    if (jumps_ != simulation_->jumps()) present.follow_jump();
    detail::describe_rules(*simulation_, present.replay_);
    return std::move(present.replay_);
}

ReplayPlayer::ReplayPlayer(Simulation& simulation, Replay replay, std::string_view name)
    : simulation_(&simulation), replay_(std::move(replay)), name_(name) {}

Result<ReplayPlayer> ReplayPlayer::begin(Simulation& simulation, Replay replay, const GameIdentity& game,
                                         std::string_view name) {
    ReplayPlayer player(simulation, std::move(replay), name);
    player.compare_rules(game);
    try {
        player.convert_messages();
    } catch (const Error& error) {
        return Error(concat(name, ": ", error.what()));
    }
    if (!player.replay_.save.empty()) {
        const std::string save_name = concat(name, ": its save");
        const Result<LoadReport> report =
            world_from_bytes(simulation.world(), player.replay_.save, {.name = save_name});
        if (!report) return report.error();
        for (const Unplaced& unplaced : report->unplaced) player.differences_.push_back(to_string(unplaced));
        simulation.load(simulation.snapshot());
    }
    return player;
}

void ReplayPlayer::convert_messages() {
    SchemaReader stored(replay_.schema, &simulation_->world());
    std::map<std::string_view, std::pair<std::uint32_t, const TypeInfo*>> conversions;
    for (const Replay::MessageType& type : replay_.message_types) {
        const TypeInfo* today = message_type(*simulation_, type.name);
        if (today == nullptr) today = stored.find(type.place);
        if (today != nullptr) conversions.try_emplace(type.name, type.place, today);
    }
    for (TickInput& input : replay_.inputs) {
        for (Message& message : input.messages) {
            const auto conversion = conversions.find(message.type);
            if (conversion == conversions.end()) continue;
            const auto [place, today] = conversion->second;
            OwnedValue value(*today);
            ByteReader reader(message.bytes);
            stored.read(place, reader, value.get());
            message = Message::from(value.get(), message.player);
        }
    }
    for (const Unplaced& unplaced : stored.report().unplaced) differences_.push_back(to_string(unplaced));
}

void ReplayPlayer::compare_rules(const GameIdentity& game) {
    const auto note = [&](const auto&... parts) { differences_.push_back(concat(parts...)); };
    if (game.name != replay_.game.name) note("it is a replay of '", replay_.game.name, "', not of '", game.name, '\'');
    if (game.version != replay_.game.version)
        note("the game's version was '", replay_.game.version, "' and is '", game.version, '\'');
    if (game.flags != replay_.game.flags) note("the game was given other flags");
    const SimulationOptions& options = simulation_->options();
    if (options.tick_rate != replay_.tick_rate)
        note("the tick rate was ", replay_.tick_rate, " and is ", options.tick_rate);
    if (options.seed != replay_.seed && replay_.save.empty())
        note("the seed was ", replay_.seed, " and is ", options.seed);

    const std::vector<std::string> systems = detail::tick_system_names(*simulation_);
    const std::vector<std::string> before = detail::comparable_names(replay_.systems);
    const std::vector<std::string> after = detail::comparable_names(systems);
    const auto [then, now] = std::ranges::mismatch(before, after);
    const auto place = static_cast<std::size_t>(then - before.begin());
    if (then != before.end() && std::ranges::count(after, *then) < std::ranges::count(before, *then))
        note("the system '", replay_.systems[place], "' is gone");
    else if (now != after.end() && std::ranges::count(before, *now) < std::ranges::count(after, *now))
        note("the system '", systems[place], "' is new");
    else if (before != after)
        note("the systems run in another order");

    for (const ActionInfo& action : simulation_->view().resource<Actions>().declared()) {
        const auto same_action = [&](const ActionInfo& old) {
            return old.player == action.player && old.action == action.action;
        };
        const auto old = std::ranges::find_if(replay_.actions, same_action);
        if (old != replay_.actions.end() && old->name != action.name)
            note("action ", action.action, " of player ", action.player, " was ", old->name, " and is ", action.name);
    }

    constexpr int most_assets_named = 3;
    int other_assets = 0;
    for (const AssetRecord& record : replay_.assets) {
        const Result<Asset> asset = simulation_->assets().read(record.path);
        if (asset && asset->hash == record.hash) continue;
        if (++other_assets <= most_assets_named)
            note("the asset ", record.path, asset ? " has changed" : " is missing");
    }
    if (other_assets > most_assets_named) note(other_assets, " assets in all are missing or have changed");
}

bool ReplayPlayer::finished() const {
    return simulation_->ticks() - replay_.first_tick >= replay_.inputs.size();
}

const TickInput& ReplayPlayer::next_input() const {
    if (finished()) throw Error(concat(name_, " has no input for tick ", simulation_->ticks()));
    return replay_.inputs[simulation_->ticks() - replay_.first_tick];
}

Result<> ReplayPlayer::verify() const {
    simulation_->start();
    const Tick ticks = simulation_->ticks();
    if (ticks < replay_.first_tick)
        return Error(concat(name_, " begins at tick ", replay_.first_tick, ", but the world is at tick ", ticks));
    const Tick index = ticks - replay_.first_tick;
    // Zero stands for a tick that was not hashed.
    if (index >= replay_.checks.size() || replay_.checks[index] == 0) return {};
    if (replay_.checks[index] == check_of(*simulation_)) return {};

    std::string place = index == 0 ? concat("before tick ", ticks) : concat("at tick ", ticks - 1);
    Tick unchecked = 0;
    while (unchecked + 1 < index && replay_.checks[index - unchecked - 1] == 0) ++unchecked;
    if (unchecked > 0) place = concat("in ticks ", ticks - 1 - unchecked, " to ", ticks - 1);

    std::string causes;
    for (const std::string& difference : differences_) causes += concat(causes.empty() ? "" : "; ", difference);
    if (causes.empty())
        causes = "the systems' names and the assets are the same, so their code or the game's set-up has changed, or "
                 "one is not deterministic (try --check-determinism)";
    return Error(concat(name_, ": the run diverges ", place, ": ", causes));
}

Result<> ReplayPlayer::tick() {
    if (simulation_->ticks() == replay_.first_tick)
        if (Result<> start = verify(); !start) return start;
    if (Result<> ticked = simulation_->tick(next_input()); !ticked) return ticked;
    return verify();
}

} // namespace weft
