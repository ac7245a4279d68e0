#pragma once

#include "../endpoint.hpp"
#include "../input/input_rules.hpp"
#include "courier.hpp"
#include "input_buffer.hpp"

#include <map>

namespace weft::net::detail::replica {

/// A client that has a seat.
struct Guest {
    Guest(Catalogue& catalogue, int number, int tick_rate)
        : player(number), courier(catalogue, number, tick_rate), input(tick_rate) {}

    /// Appends as much of what has waited as one tick may have.
    void take_mail(std::vector<Message>& messages);

    int player;
    Courier courier;
    InputBuffer input;
    std::deque<std::vector<Message>> mail; ///< Each is from one of its ticks.
    std::optional<std::int64_t> transit;
    std::uint8_t era = 0;
    bool present = false;   ///< Its player is in the game already, whatever it has loaded.
    bool listening = false; ///< It has had its welcome.
};

/// The server's side of the network: who has which seat, and what they have said.
class Guests {
public:
    struct Moment {
        Instant now;
        Tick next_tick = 0;
        double clock = 0; ///< In ticks.
    };

    Guests(Simulation& simulation, const Schema& schema, Catalogue& catalogue, std::unique_ptr<Link> link,
           const ReplicationOptions& options);

    void hear(const Moment& moment);
    /// For a game that has not begun: those who have a seat are in it from the start.
    void admit_all();
    /// For a game that has been loaded: each client starts afresh, and keeps its seat and its place in the game.
    void welcome_again();
    /// Bit N is player N. One who joins a game in progress counts once it has loaded.
    [[nodiscard]] std::uint64_t players() const;

    [[nodiscard]] Endpoint& endpoint() { return endpoint_; }
    [[nodiscard]] std::map<PeerId, Guest>& seated() { return seated_; }
    [[nodiscard]] const std::map<PeerId, Guest>& seated() const { return seated_; }
    /// In ticks.
    [[nodiscard]] int update_interval() const;

private:
    struct Seat {
        std::uint64_t ticket = 0;
        Instant kept_until{};
        std::optional<PeerId> peer;
    };

    void read(PeerId peer, std::span<const std::byte> bytes, const Moment& moment);
    void seat(PeerId peer, std::uint64_t ticket, Instant now);
    void welcome(PeerId peer, int player, bool present, std::uint8_t era);
    [[nodiscard]] std::optional<std::size_t> free_seat(Instant now) const;
    void read_controls(Guest& guest, BitReader& reader, const Moment& moment);
    void read_mail(Guest& guest, const BitReader& reader);
    void unseat(PeerId peer, std::string_view reason, Instant kept_until);

    const Schema* schema_;
    Catalogue* catalogue_;
    ReplicationOptions options_;
    Instant timeout_;
    int tick_rate_;
    InputRules rules_;
    Endpoint endpoint_;
    std::vector<Seat> seats_;
    std::map<PeerId, Instant> arriving_; ///< By when each must have said hello.
    std::map<PeerId, Guest> seated_;
    std::vector<TickInput> ticks_;
};

} // namespace weft::net::detail::replica
