#pragma once

// What a host and a guest must have in common. The host states it, and the guest compares.

#include <weft/core/bytes.hpp>
#include <weft/net/session.hpp>

namespace weft {
class Simulation;
}

namespace weft::net::detail {

/// The name of the tick systems that a session adds on a guest alone. They are not compared.
inline constexpr std::string_view guest_system = "weft::net::guest";

struct Terms {
    Simulation* simulation = nullptr;
    GameIdentity game;
    std::string model;

    /// The model, the game, its tick systems, the layouts of its types and the names of its actions.
    void write(ByteWriter& writer) const;
    /// Throws, saying what differs.
    void compare(ByteReader& reader) const;

    /// Those that the simulation has read so far, ordered by path, without any that lie outside its folders.
    [[nodiscard]] std::vector<AssetRecord> assets() const;
    static void write_assets(std::span<const AssetRecord> assets, ByteWriter& writer);
    /// Reads each of them here, and throws if one is missing or differs. `count` is how many were compared before.
    void compare_assets(ByteReader& reader, std::size_t& count) const;
};

/// A peer's words, made safe to show and to log.
[[nodiscard]] std::string printable(std::string_view text);

} // namespace weft::net::detail
