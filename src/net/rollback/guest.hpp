#pragma once

#include "peer.hpp"

namespace weft::net::detail {

class RollbackGuest final : public RollbackPeer {
public:
    RollbackGuest(Simulation& game, std::unique_ptr<Link> link, const RollbackOptions& chosen)
        : RollbackPeer(game, std::move(link), Side::Guest, chosen) {}

    [[nodiscard]] bool finished() const override;

private:
    enum class Step : std::uint8_t {
        Calling,
        Asking,    ///< For a seat and the world.
        Following, ///< It is catching up.
        Playing,
        Doubted,   ///< It waits for the host's world, to compare.
        Explained, ///< It waits for the host to hang up, so that its verdict is sure to arrive.
        Done,      ///< It has reached the last tick, and the host has gone.
    };

    /// What it has been told since the host's world came.
    struct Heard {
        std::optional<double> clock;
        bool running = false;
        Tick shared = 0; ///< How much of this guest's input the host has.
        Tick sent = 0;   ///< The same, with what is sure to arrive.
        Tick agreed = 0;
    };

    // The match, in guest.cpp.
    int listen(Instant elapsed) override;
    void add_input(Tick tick, const TickInput& local) override;
    void settle() override;
    void speak() override;
    void hang_up(std::string_view reason) override;
    [[nodiscard]] bool in_match() const { return step_ == Step::Following || step_ == Step::Playing; }
    [[nodiscard]] Tick limit() const;
    void hear_inputs(ByteReader& reader);
    void hear_skips(ByteReader& reader, Tick base, Tick furthest);
    void hear_clock(double position, bool running);
    void catch_up();

    // Joining and leaving, in guest_seat.cpp.
    void hear(const PeerEvent& event);
    void hear_packet(ByteReader& reader);
    void hear_goodbye(const PeerEvent& event);
    void hear_welcome(ByteReader& reader);
    void hear_doubt(ByteReader& reader);
    void hear_evidence(ByteReader& reader);
    void watch_deadlines();
    [[noreturn]] void end_in_desync() const;

    Step step_ = Step::Calling;
    std::optional<PeerId> host_;
    Instant since_{}; ///< When the host answered, or doubted this guest.
    std::optional<Instant> lost_at_;
    std::string lost_because_;

    std::uint64_t ticket_ = 0;
    bool host_plays_ = true;

    std::optional<RunCodec> runs_;
    Heard heard_;
    SendBudget budget_;

    Tick differs_at_ = 0;
    std::string finding_;
    std::string where_written_;
};

} // namespace weft::net::detail
