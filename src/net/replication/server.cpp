#include "../input/roster.hpp"
#include "guests.hpp"

#include <weft/core/codec.hpp>
#include <weft/core/text.hpp>
#include <weft/ecs/detail/mirroring.hpp>
#include <weft/sim/clock.hpp>
#include <weft/sim/recording.hpp>

namespace weft::net {
namespace detail::replica {
namespace {

constexpr int least_bytes_per_second = 4000;
constexpr std::size_t congested_backlog = std::size_t{256} << 10U;

void check_server_options(const ReplicationOptions& options) {
    if (options.max_players < 1 || options.max_players > max_players)
        throw Error(concat("max_players is ", options.max_players, ", but must be from 1 to ", max_players));
    if (options.session.wait_for > options.max_players)
        throw Error(
            concat("a server for ", options.max_players, " players cannot wait for ", options.session.wait_for));
    if (options.updates_per_second < 1 || options.updates_per_second > max_tick_rate)
        throw Error(
            concat("updates_per_second is ", options.updates_per_second, ", but must be from 1 to ", max_tick_rate));
    if (options.bytes_per_second < least_bytes_per_second)
        throw Error(concat("bytes_per_second is ", options.bytes_per_second, ", but must be at least ",
                           least_bytes_per_second));
    if (!(options.reconnect_for >= 0))
        throw Error(concat("reconnect_for is ", options.reconnect_for, ", but must be 0 or more"));
}

class Server final : public Session {
public:
    Server(Simulation& simulation, const Replication& replication, std::unique_ptr<Link> link,
           const ReplicationOptions& options)
        : simulation_(&simulation), options_(options), schema_(replication, simulation), catalogue_(schema_),
          guests_(simulation, schema_, catalogue_, std::move(link), options),
          clock_({.tick_rate = simulation.options().tick_rate}) {
        if (options.record) recorder_.emplace(simulation, options.session.game);
        // Now, so that the first client's assets are compared with those that the game begins with.
        simulation.start();
        status_.stage = Stage::Waiting;
        status_.confirmed = simulation.ticks();
        if (options.local_player) status_.local_player = 0;
    }

    Result<int> advance(Instant now) override {
        const Instant elapsed = now - now_.value_or(now);
        now_ = now;
        follow_load();
        const Tick ticks = simulation_->ticks();
        const auto due = static_cast<Tick>(status_.stage == Stage::Playing ? clock_.advance(elapsed) : 0);
        guests_.hear({now, ticks, static_cast<double>(ticks + due) + static_cast<double>(clock_.alpha())});
        if (status_.stage == Stage::Waiting) guests_.admit_all();
        if (std::popcount(guests_.players()) >= options_.session.wait_for) status_.stage = Stage::Playing;

        status_.peers.clear();
        status_.peers.reserve(guests_.seated().size());
        for (const auto& [peer, guest] : guests_.seated())
            status_.peers.emplace_back(guests_.endpoint().status(peer)).player = guest.player;
        std::ranges::sort(status_.peers, {}, &PeerStatus::player);
        return static_cast<int>(std::min(due, stop_ - std::min(stop_, ticks)));
    }

    Result<> tick(const TickInput& local) override {
        follow_load();
        const Tick now = simulation_->ticks();
        input_.actions.clear();
        const std::uint64_t players = guests_.players();
        input_.messages = {roster_message(players)};
        for (const ActionValue& value : local.actions)
            if (options_.local_player && value.player == 0) input_.actions.push_back(value);
        schema_.shorten_directions(input_.actions);
        for (const Message& message : local.messages)
            if (message.player == 0) input_.messages.push_back(message);
        for (auto& [peer, guest] : guests_.seated()) {
            const std::size_t others = input_.actions.size();
            guest.input.take(now, static_cast<std::uint8_t>(guest.player), input_.actions);
            // No system should hear from a player who is not in the game yet.
            if ((players >> guest.player & 1U) == 0) {
                input_.actions.resize(others);
                guest.mail.clear();
            }
            guest.take_mail(input_.messages);
        }
        Result<> ran = recorder_ ? recorder_->tick(input_) : simulation_->tick(input_);
        status_.confirmed = simulation_->ticks();
        if (!ran) return ran;
        simulation_->confirm(status_.confirmed);
        collect_events(now);
        return {};
    }

    void flush() override {
        follow_load();
        if (now_ && update_is_due()) send_updates();
        guests_.endpoint().flush();
    }

    void stop_at(Tick ticks) override { stop_ = ticks; }

    [[nodiscard]] bool finished() const override {
        const Tick ticks = simulation_->ticks();
        return ticks >= stop_ && std::ranges::all_of(guests_.seated(), [&](const auto& seated) {
                   return seated.second.courier.idle_at() == ticks;
               });
    }

    [[nodiscard]] const SessionStatus& status() const override { return status_; }
    [[nodiscard]] float alpha() const override { return simulation_->ticks() < stop_ ? clock_.alpha() : 1; }

    [[nodiscard]] Result<Replay> replay() const override {
        if (!recorder_) return Error("the server has kept no replay; start it with ReplicationOptions::record");
        return recorder_->replay();
    }

private:
    /// All that a client holds is by tick, so it must start again if the game is put at another.
    void follow_load() {
        const Tick ticks = simulation_->ticks();
        if (std::exchange(status_.confirmed, ticks) == ticks) return;
        catalogue_.forget_ticks();
        guests_.welcome_again();
        input_ = {};
        events_.clear();
        updated_tick_ = ticks;
        pictured_ = false;
    }

    void collect_events(Tick tick) {
        if (guests_.seated().empty()) return;
        for (std::size_t type = 0; type < schema_.events.size(); ++type) {
            const SharedEvent& shared = schema_.events[type];
            const auto [first, count] = weft::detail::events_of_tick(simulation_->world(), *shared.type, true);
            for (std::size_t index = 0; index < count; ++index) {
                const ConstValue event(*shared.type, first + index * shared.type->size);
                ByteWriter writer;
                encode(event, writer);
                Happening& happening = events_.emplace_back(Happening{tick, type, std::move(writer).take()});
                if (shared.place == nullptr) continue;
                const ConstValue place(*shared.place, event.data() + shared.place_offset);
                if (shared.place == &type_of<Entity>() && place.as<Entity>())
                    happening.entity = place.as<Entity>();
                else if (shared.place == &type_of<Vec2>() && catalogue_.has_areas())
                    happening.cell = catalogue_.cell_at(place.as<Vec2>());
            }
        }
    }

    [[nodiscard]] double seconds_since_update() const {
        return std::chrono::duration<double>(*now_ - updated_at_.value_or(Instant{})).count();
    }

    /// While no ticks run, what was lost must still be sent again.
    [[nodiscard]] bool update_is_due() const {
        const Tick ticks = simulation_->ticks();
        const int interval = guests_.update_interval();
        if (!updated_at_ || ticks - updated_tick_ >= static_cast<Tick>(interval)) return true;
        const bool standing = status_.stage == Stage::Waiting || ticks >= stop_;
        return standing && seconds_since_update() * simulation_->options().tick_rate >= interval;
    }

    void send_updates() {
        const Tick ticks = simulation_->ticks();
        // A tick has one picture, and none is made of a game before its first tick has let the players in.
        const bool refreshes = !input_.messages.empty() && (!pictured_ || ticks != updated_tick_);
        if (refreshes) catalogue_.refresh(simulation_->world(), ticks);
        pictured_ |= refreshes;
        const double longest = 4.0 * guests_.update_interval() / simulation_->options().tick_rate;
        const double allowance = options_.bytes_per_second * std::clamp(seconds_since_update(), 0.0, longest);
        Endpoint& endpoint = guests_.endpoint();
        const std::uint64_t players = guests_.players();
        const Tick too_late = ticks - std::min<Tick>(ticks, max_controls_ticks);
        for (auto& seated : guests_.seated()) {
            const PeerId peer = seated.first;
            Guest& guest = seated.second;
            if (!guest.listening) continue;
            const UpdateHeader header{.tick = ticks,
                                      .waiting = !pictured_,
                                      .input_heard = std::max(guest.input.heard(), too_late),
                                      .transit = std::exchange(guest.transit, std::nullopt),
                                      .era = guest.era};
            // One that is still loading would hear them all at once, and long after.
            const std::span events = std::span(events_).first((players >> guest.player & 1U) != 0 ? events_.size() : 0);
            guest.courier.deliver(
                {header, refreshes, allowance, endpoint.backlog(peer) > congested_backlog, events},
                [&](Delivery delivery, std::span<const std::byte> bytes) { endpoint.send(peer, delivery, bytes); });
        }
        events_.clear();
        updated_tick_ = ticks;
        updated_at_ = now_;
    }

    Simulation* simulation_;
    ReplicationOptions options_;
    Schema schema_;
    Catalogue catalogue_;
    Guests guests_;
    Clock clock_;
    std::optional<ReplayRecorder> recorder_;
    SessionStatus status_;
    TickInput input_; ///< Of the last tick.
    std::vector<Happening> events_;
    std::optional<Instant> now_;
    std::optional<Instant> updated_at_;
    Tick updated_tick_ = 0;
    Tick stop_ = ~Tick{0};
    bool pictured_ = false;
};

} // namespace
} // namespace detail::replica

std::unique_ptr<Session> host_replication(Simulation& simulation, const Replication& replication,
                                          std::unique_ptr<Link> link, const ReplicationOptions& options) {
    detail::replica::check_server_options(options);
    return std::make_unique<detail::replica::Server>(simulation, replication, std::move(link), options);
}

} // namespace weft::net
