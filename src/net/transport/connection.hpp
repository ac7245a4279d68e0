#pragma once

#include "allowance.hpp"
#include "channel.hpp"
#include "heartbeat.hpp"
#include "terms.hpp"

namespace weft::net::detail {

/// What all of an endpoint's connections share.
struct Household {
    std::unique_ptr<Link> link;
    Side side = Side::Host;
    Terms terms;
    std::string key;
    Instant timeout{};
    std::vector<AssetRecord> assets; ///< A host's, as of its last look.
};

/// One peer, from its greeting on. docs/reference/transport.md has the handshake.
class Connection {
public:
    /// The household must outlive it.
    Connection(const Household& household, PeerId peer, Instant now);

    /// Throws for whatever ends the connection, but for a goodbye.
    [[nodiscard]] std::optional<PeerEvent> hear(Delivery delivery, std::span<const std::byte> packet, Instant now);
    void send(Delivery delivery, std::span<const std::byte> bytes);
    void announce(std::span<const AssetRecord> assets);
    void flush(Instant now);
    void say_goodbye(std::string_view reason);

    [[nodiscard]] bool admitted() const { return step_ == Step::Admitted; }
    /// Whether it is silent, or slow to shake hands.
    [[nodiscard]] bool timed_out(Instant now) const;
    [[nodiscard]] std::size_t backlog() const { return channel_.backlog(); }
    [[nodiscard]] PeerStatus status() const;

private:
    /// What it waits for.
    enum class Step : std::uint8_t { Greeting, Proof, Terms, Agreement, Admitted };

    [[nodiscard]] bool is_host() const { return household_->side == Side::Host; }
    void count(std::size_t bytes, Instant now);
    void greet();
    void hear_greeting(std::span<const std::byte> packet, Instant now);
    [[nodiscard]] std::optional<PeerEvent> hear_frame(Delivery delivery, const Frame& frame, Instant now);
    [[nodiscard]] std::optional<PeerEvent> shake_hands(const Frame& frame, Instant now);

    const Household* household_;
    PeerId peer_;
    Channel channel_;
    Heartbeat heartbeat_;
    Allowance packet_allowance_;
    Allowance byte_allowance_;

    Step step_ = Step::Greeting;
    KeyExchange::Salt salt_{};
    std::optional<KeyExchange> exchange_;
    Instant greeted_;
    Instant last_heard_;
    std::size_t assets_compared_ = 0;
    std::uint64_t bytes_received_ = 0;
};

} // namespace weft::net::detail
