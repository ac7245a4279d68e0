#pragma once

// What one player may put into a tick, and how it travels.

#include <weft/core/bytes.hpp>
#include <weft/core/result.hpp>
#include <weft/sim/tick_input.hpp>

#include <deque>

namespace weft {
class Simulation;
}

namespace weft::net::detail {

/// For each player in each tick.
inline constexpr std::size_t max_tick_messages = 32;
inline constexpr std::size_t max_tick_message_bytes = std::size_t{16} << 10U;

/// The messages that players may send: those that the game's systems read, and none of the engine's.
class InputRules {
public:
    /// Call it once all systems are added. Both ends have the same types, since the handshake compares them.
    explicit InputRules(Simulation& simulation);

    /// Makes all of the input `player`'s. Fails, in words for a reason to drop the peer, unless any tick would take it.
    Result<> vet(TickInput& input, int player) const;

    /// Appends consecutive ticks of one player, each as its change from the last. `before` is the tick before them, or
    /// any input that the reader has too. All must have come from `LocalInput` or `read`. An unchanged tick takes one
    /// bit, and one with a moving stick two or three bytes.
    void write(ByteWriter& writer, const TickInput& before, std::span<const TickInput> ticks) const;
    /// Replaces `ticks` by the next `count`, which the caller must bound, as player 0's. They are yet to be vetted.
    /// It takes the same bytes whatever `before` is. Bad data throws as `ByteReader` does.
    void read(ByteReader& reader, const TickInput& before, std::size_t count, std::vector<TickInput>& ticks) const;

    /// The place of a type that players may send.
    [[nodiscard]] std::optional<std::size_t> place_of(std::string_view type) const;

private:
    std::vector<const TypeInfo*> types_; ///< By name.
};

/// No less than `InputRules::write` takes for a tick.
[[nodiscard]] std::size_t coded_size_bound(const TickInput& before, const TickInput& input);

/// Turns what this machine's view gives into input that `InputRules::vet` passes.
class LocalInput {
public:
    /// Player 0's part of `local`, with its actions in order and none at rest. Messages wait for a later call unless
    /// `with_messages`, as do those beyond a tick's limits, or beyond 2 KiB a tick on average. The engine's own, such
    /// as edits, are dropped with a warning. Fails for a message that no tick would take, or if 4,096 are waiting.
    [[nodiscard]] Result<TickInput> take(const InputRules& rules, const TickInput& local, bool with_messages = true);
    /// Takes back messages that no tick has had. They go before those that have yet to be sent at all.
    void send_again(std::span<const Message> messages);

private:
    std::deque<Message> waiting_;
    std::size_t taken_back_ = 0; ///< How many of those, at the front.
    std::size_t bytes_owed_ = 0; ///< Of large messages, which later ticks pay off.
};

} // namespace weft::net::detail
