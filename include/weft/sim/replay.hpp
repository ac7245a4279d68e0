#pragma once

// A run as a file: how it began, each tick's input, and enough of each tick's hash to tell where another run parts
// from it. The format is in docs/reference/replays.md.

#include <weft/assets/assets.hpp>
#include <weft/save/schema.hpp>
#include <weft/sim/actions.hpp>
#include <weft/sim/time.hpp>

namespace weft {

/// What a game says of itself.
struct GameIdentity {
    std::string name;
    std::string version;
    std::vector<std::string> flags; ///< Those that change the simulation, such as `--players=2`.
};

struct Replay {
    struct MessageType {
        std::string name;
        std::uint32_t place = 0; ///< In `schema`.
    };

    GameIdentity game;
    int tick_rate = 60;
    std::uint64_t seed = 0;
    std::vector<std::string> systems; ///< Each tick system's phase and name, in running order.
    std::vector<AssetRecord> assets;
    std::vector<ActionInfo> actions;
    std::vector<MessageType> message_types;
    Schema schema;

    Tick first_tick = 0;
    std::vector<std::byte> save; ///< The world that it begins from. Empty for a new game.
    std::vector<TickInput> inputs;
    /// The low half of the world's hash at the start, and after each input. A tick that failed has none, and one that
    /// was not hashed has 0.
    std::vector<std::uint32_t> checks;
};

/// Fails for a message whose type is not in `message_types`, or a count of checks that does not fit the inputs.
[[nodiscard]] Result<std::vector<std::byte>> replay_to_bytes(const Replay& replay);
/// Replaces the file atomically.
Result<> save_replay(const Replay& replay, const std::filesystem::path& path);

/// A truncated, corrupt, foreign or newer file fails with its name, the place and the cause.
[[nodiscard]] Result<Replay> replay_from_bytes(std::span<const std::byte> bytes, std::string_view name = "the replay");
[[nodiscard]] Result<Replay> load_replay(const std::filesystem::path& path);

/// For people, with a line for each tick. It needs none of the game's code. Throws for a message that does not fit the
/// schema, which no loaded replay has.
[[nodiscard]] std::string replay_to_json(const Replay& replay);

} // namespace weft
