#pragma once

#include "peer.hpp"

#include <list>

namespace weft::net::detail {

/// One connection, as the host sees it.
struct RollbackVisitor {
    enum class Step : std::uint8_t {
        Greeting,
        Queued,    ///< It has a seat, and waits for a world in which that seat is empty.
        Loading,   ///< The world is on its way.
        Following, ///< It is catching up, and nobody waits for it.
        Playing,
        Doubted, ///< Its hash differed, so it is out of the match.
        Gone,
    };

    /// That its world had this hash.
    struct Claim {
        Tick tick = 0;
        std::uint32_t hash = 0;
    };

    /// What the host keeps of a desync until the guest has explained it.
    struct Inquiry {
        Moments moments;
        Tick settled = 0;
        std::string finding; ///< So far.
        std::string where_written;
        bool evidence_sent = false;
    };

    [[nodiscard]] bool follows() const { return step >= Step::Loading && step <= Step::Playing; }
    /// Whether it has got there, and its hash has been checked.
    [[nodiscard]] bool reached(Tick tick) const { return final_ticks >= tick && agreed >= last_claimed; }

    PeerId peer{};
    Step step = Step::Greeting;
    Instant since{};            ///< When it came, or was doubted.
    std::size_t seat = no_seat; ///< From `Queued` on.
    bool has_ticket = false;

    std::optional<RunCodec> runs;
    InputTrack incoming;                ///< Its input, which counts only in the ticks whose roster has it.
    std::array<Tick, seat_count> has{}; ///< How much of each seat's input.
    Tick has_rosters = 0;               ///< Kept only by a host that has no seat.
    Tick final_ticks = 0;
    Tick agreed = 0;
    Tick last_claimed = 0;
    std::optional<Claim> claim;     ///< One that is yet to be checked.
    double held_up = 0;             ///< How many ticks it has cost the match, less what its input has made good.
    bool away = false;              ///< It is in the roster, but nobody waits for it, and its seat is at rest.
    std::vector<TickRange> skipped; ///< When it was away, until it has those ticks final. There are at most two.
    SendBudget budget;
    std::optional<Inquiry> inquiry;
};

class RollbackHost final : public RollbackPeer {
public:
    RollbackHost(Simulation& game, std::unique_ptr<Link> link, const RollbackOptions& chosen);

    [[nodiscard]] bool finished() const override;

private:
    using Visitor = RollbackVisitor;
    using Step = Visitor::Step;

    struct Seat {
        std::uint64_t ticket = 0;
        Instant kept_until = Instant::min(); ///< For the ticket's holder.
        Tick empty_from = 0;
        std::vector<TickRange> skipped; ///< Of its holder's last connection, whose messages it can then send again.
    };

    // The match, in host.cpp.
    int listen(Instant elapsed) override;
    void add_input(Tick tick, const TickInput& local) override;
    void settle() override;
    void speak() override;
    void hang_up(std::string_view reason) override;
    void hear(const PeerEvent& event);
    void hear_packet(Visitor& visitor, ByteReader& reader);
    void hear_inputs(Visitor& visitor, ByteReader& reader);
    void relay_inputs(Visitor& visitor);
    void take_inputs(Visitor& visitor);

    // Coming and going, in host_seats.cpp.
    void give_seat(Visitor& visitor, std::uint64_t ticket);
    [[nodiscard]] Visitor* sitting_in(std::size_t seat);
    void send_worlds();
    void watch_visitors(Instant elapsed);
    void stop_waiting_for(Visitor& visitor);
    void unseat(Visitor& visitor);
    void dismiss(Visitor& visitor, std::string_view reason);
    void forget_visitor(Visitor& visitor, bool keep_seat);

    // Desyncs, in host_checks.cpp.
    void check_claim(Visitor& visitor);
    void doubt(Visitor& visitor, Tick tick);
    void hear_inquiry(Visitor& visitor, RollbackPacket kind, ByteReader& reader);
    void close_inquiry(Visitor& visitor);

    std::list<Visitor> visitors_;
    std::array<Seat, seat_count> seats_;
    SeatSet roster_ = 0; ///< Of the next tick that gets one.
    bool running_ = false;
    std::optional<Instant> world_last_sent_;
    Instant time_at_stop_{};
};

} // namespace weft::net::detail
