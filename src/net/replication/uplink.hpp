#pragma once

#include "../endpoint.hpp"
#include "../input/input_rules.hpp"
#include "archive.hpp"
#include "event_inbox.hpp"
#include "pace.hpp"

namespace weft::net::detail::replica {

/// What a client has from one welcome. A reconnection begins another, as does a load on the server.
struct Stay {
    Stay(const Schema& schema, int tick_rate, double interval)
        : archive(schema, tick_rate), pace(tick_rate, interval) {}

    Archive archive;
    Pace pace;
    Receipts receipts;
    std::uint8_t era = 0;
    std::vector<TickInput> inputs; ///< The actions of its last few ticks.
    Tick inputs_end = 0;
    Tick input_heard = 0;
    Tick complete = 0; ///< The latest tick of which it has all news of what it owns.
    Tick counting = 0; ///< The tick whose urgent packets are being counted.
    std::size_t counted = 0;
    Tick idle_at = 0;
    bool waiting = false;
    bool ready = false;
    bool playing = false;
};

/// A client's side of the network.
class Uplink {
public:
    Uplink(Simulation& simulation, const Schema& schema, std::unique_ptr<Link> link, const SessionOptions& options);

    /// `clock` is `now` in ticks. Fails when the server is gone for good, and throws for bad data.
    Result<> hear(Instant now, double clock, EventInbox& events);
    /// Keeps a tick's actions for the next few packets of controls.
    void add_actions(Tick tick, std::vector<ActionValue> actions);
    /// With the actions that the server may lack.
    void send_controls(double clock);
    void send_mail(std::vector<Message> messages);
    void flush() { endpoint_.flush(); }
    void hang_up(std::string_view reason);

    /// Null while it has no seat.
    [[nodiscard]] Stay* stay() { return stay_ ? &*stay_ : nullptr; }
    [[nodiscard]] std::optional<int> player() const { return player_; }
    [[nodiscard]] const InputRules& rules() const { return rules_; }
    [[nodiscard]] std::vector<PeerStatus> peers() const;

private:
    void read(std::span<const std::byte> bytes, double clock, EventInbox& events);
    void read_welcome(BitReader& reader, EventInbox& events);
    void read_update(BitReader& reader, double clock);
    Result<> lose(const std::string& reason, Instant now);

    const Schema* schema_;
    int tick_rate_;
    InputRules rules_;
    Endpoint endpoint_;
    std::optional<PeerId> server_;
    std::optional<Stay> stay_;
    std::optional<int> player_;
    std::uint64_t ticket_ = 0;
    std::optional<Instant> lost_at_;
    std::optional<Instant> redial_at_;
};

} // namespace weft::net::detail::replica
