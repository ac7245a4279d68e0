#include "predictor.hpp"
#include "uplink.hpp"

#include <weft/core/codec.hpp>
#include <weft/core/text.hpp>
#include <weft/sim/simulation.hpp>

#include <cmath>

namespace weft::net {
namespace detail::replica {
namespace {

constexpr Tick most_ticks_at_once = 16;

class Client final : public Session {
public:
    Client(Simulation& simulation, const Replication& replication, std::unique_ptr<Link> link,
           const SessionOptions& options)
        : simulation_(&simulation), schema_(replication, simulation), predictor_(simulation, schema_),
          uplink_(simulation, schema_, std::move(link), options) {}

    Result<int> advance(Instant now) override {
        status_.rollback_depth = 0;
        if (failure_) return finished_ ? Result<int>(0) : *failure_;
        began_ = began_.value_or(now);
        const double seconds = std::chrono::duration<double>(now - *began_).count();
        clock_ = std::max(clock_, seconds * simulation_->options().tick_rate);
        try {
            const Result<> heard = uplink_.hear(now, clock_, predictor_.events());
            if (const Result<> followed = follow_server(); !followed) return end(followed.error());
            if (!heard) return finished_ ? Result<int>(leave(heard.error())) : end(heard.error());
        } catch (const std::exception& error) {
            return end(Error(concat("cannot follow the server: ", error.what())));
        }
        status_.local_player = uplink_.player();
        status_.confirmed = predictor_.confirmed();
        status_.peers = uplink_.peers();
        return ticks_due();
    }

    Result<> tick(const TickInput& local) override {
        Stay* stay = uplink_.stay();
        if (failure_ || stay == nullptr || !stay->playing) return Error("no tick is due, since the client has no game");
        Result<TickInput> input = local_input_.take(uplink_.rules(), local);
        if (!input) return input.error();
        for (Message& message : input->messages)
            if (Result<> made = make_sendable(message); !made) return made;
        uplink_.send_mail(std::move(input->messages));
        for (ActionValue& value : input->actions) value.player = static_cast<std::uint8_t>(*uplink_.player());
        schema_.shorten_directions(input->actions);
        uplink_.add_actions(simulation_->ticks(), input->actions);

        try {
            const double step = stay->pace.step_shown(static_cast<double>(simulation_->ticks() + 1),
                                                      static_cast<double>(stay->archive.newest()));
            predictor_.show(stay->archive, stay->pace.shown(), step);
            const Tick reached = simulation_->ticks() + 1;
            status_.remote_delay = reached - std::min(reached, static_cast<Tick>(stay->pace.shown()));
        } catch (const std::exception& error) {
            return end(Error(concat("cannot follow the server: ", error.what())));
        }
        has_news_ = true;
        return predictor_.tick(std::move(input->actions));
    }

    void flush() override {
        if (uplink_.stay() != nullptr && (std::exchange(has_news_, false) || clock_ >= sent_at_ + 1.5)) {
            uplink_.send_controls(clock_);
            sent_at_ = clock_;
        }
        uplink_.flush();
    }

    void stop_at(Tick ticks) override {
        stop_ = ticks;
        finished_ = false;
    }
    [[nodiscard]] bool finished() const override { return finished_; }
    [[nodiscard]] const SessionStatus& status() const override { return status_; }
    [[nodiscard]] float alpha() const override { return alpha_; }
    [[nodiscard]] Result<Replay> replay() const override {
        return Error("a client holds only a part of the world, so it has no replay; record on the server");
    }

private:
    int leave(const Error& why) {
        failure_ = why;
        status_.stage = Stage::Ended;
        status_.peers.clear();
        uplink_.hang_up(why.what());
        return 0;
    }

    Error end(const Error& why) {
        finished_ = false;
        leave(why);
        return why;
    }

    Result<> follow_server() {
        Stay* stay = uplink_.stay();
        if (stay == nullptr || finished_ || stay->complete == 0 || !stay->ready || !stay->pace.known()) return {};
        stay->pace.advance(clock_);
        const Tick heard = stay->complete;
        const Tick ticks = simulation_->ticks();
        // Where the server has stopped too, the last picture is exactly its own.
        const bool at_the_end = heard == stop_ && stay->idle_at == heard;
        if (!stay->playing || at_the_end || (heard > ticks && heard <= stop_)) {
            stay->pace.set_shown(static_cast<double>(heard));
            if (Result<> ran = predictor_.jump(stay->archive, heard, !std::exchange(stay->playing, true)); !ran)
                return ran;
        } else if (heard > predictor_.confirmed() && heard <= ticks) {
            const Result<int> depth = predictor_.reconcile(stay->archive, heard);
            if (!depth) return depth.error();
            status_.rollback_depth = *depth;
        }
        finished_ = at_the_end || (heard > stop_ && simulation_->ticks() >= stop_);
        return {};
    }

    int ticks_due() {
        const Stay* stay = uplink_.stay();
        alpha_ = 1;
        if (stay == nullptr || !stay->playing) {
            const Stage unseated = had_game_ ? Stage::Reconnecting : Stage::Connecting;
            status_.stage = stay != nullptr && stay->waiting ? Stage::Waiting : unseated;
            return 0;
        }
        had_game_ = true;
        const Tick ticks = simulation_->ticks();
        if (finished_) status_.confirmed = ticks;
        const Tick furthest = predictor_.confirmed() + max_lead(simulation_->options().tick_rate);
        const double wanted = std::clamp(stay->pace.predicted(), 0.0, static_cast<double>(tick_end));
        const Tick reached =
            std::max(ticks, std::min({static_cast<Tick>(wanted), furthest, stop_, ticks + most_ticks_at_once}));
        status_.stage = ticks >= furthest ? Stage::Stalled : Stage::Playing;
        if (reached == static_cast<Tick>(wanted)) alpha_ = static_cast<float>(wanted - std::floor(wanted));
        return static_cast<int>(reached - ticks);
    }

    /// Gives its entities the server's handles.
    Result<> make_sendable(Message& message) {
        const auto type = std::ranges::find(schema_.messages, message.type, &TypeInfo::name);
        if (type == schema_.messages.end())
            return Error(concat("no client may send the message ", message.type, "; list it in Replication::messages"));
        if (!(*type)->has_entities) return {};
        OwnedValue value(**type);
        ByteReader reader(message.bytes);
        decode(value.get(), reader);
        const Handles& handles = predictor_.handles();
        remap_entities(value.get(),
                       [&](std::uint64_t bits) { return handles.on_server(Entity::from_bits(bits)).bits(); });
        message = Message::from(value.get());
        return {};
    }

    Simulation* simulation_;
    Schema schema_;
    Predictor predictor_;
    Uplink uplink_;
    LocalInput local_input_;
    SessionStatus status_;
    std::optional<Error> failure_;
    std::optional<Instant> began_;
    double clock_ = 0; ///< Ticks since then.
    double sent_at_ = 0;
    float alpha_ = 1;
    Tick stop_ = ~Tick{0};
    bool has_news_ = false;
    bool had_game_ = false;
    bool finished_ = false;
};

} // namespace
} // namespace detail::replica

std::unique_ptr<Session> join_replication(Simulation& simulation, const Replication& replication,
                                          std::unique_ptr<Link> link, const ReplicationOptions& options) {
    if (simulation.options().check_determinism)
        throw Error(
            "a client's ticks follow the network, so they cannot be checked for determinism; check the server's");
    return std::make_unique<detail::replica::Client>(simulation, replication, std::move(link), options.session);
}

} // namespace weft::net
