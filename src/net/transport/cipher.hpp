#pragma once

#include "../endpoint.hpp"

#include <array>

namespace weft::net::detail {

using Secret = std::array<unsigned char, 32>;

/// Encrypts and authenticates one connection, with a key for each direction.
class Cipher {
public:
    static constexpr std::size_t tag_bytes = 16;

    Cipher(const Secret& sending, const Secret& receiving) : sending_(sending), receiving_(receiving) {}

    // Both work in place on contents that are followed by their tag. A delivery and a number must never come twice.

    void seal(Delivery delivery, std::uint64_t number, std::span<std::byte> bytes) const;
    [[nodiscard]] bool open(Delivery delivery, std::uint64_t number, std::span<std::byte> bytes) const;

private:
    Secret sending_;
    Secret receiving_;
};

/// Turns a match key, which may be a short word, into a connection's keys. It follows CPace (Haase and Labrique, 2019):
/// Diffie-Hellman from a generator that is a hash of the key. So a listener learns nothing to test guesses against, and
/// a caller gets one guess a call.
class KeyExchange {
public:
    using Salt = std::array<unsigned char, 16>;
    using Share = std::array<unsigned char, 32>;

    [[nodiscard]] static Salt new_salt();

    /// The guest chooses the salt.
    KeyExchange(std::string_view match_key, const Salt& salt);

    [[nodiscard]] const Share& share() const { return share_; }
    /// Throws for a share that is no point of the group. With different match keys, neither can open the other's
    /// packets.
    [[nodiscard]] Cipher finish(Side side, const Share& other) const;

private:
    Salt salt_;
    Secret scalar_{};
    Share share_{};
};

} // namespace weft::net::detail
