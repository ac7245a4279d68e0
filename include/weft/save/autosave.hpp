#pragma once

#include <weft/core/result.hpp>

#include <filesystem>
#include <memory>

namespace weft {

class World;

struct AutosaveOptions {
    /// The seconds between the saves that `update` starts.
    float interval = 60;
};

/// Saves to one file without holding up the game. The caller pays for a snapshot, and a thread of its own encodes and
/// writes. Use it from one thread, between ticks. The destructor waits for what was asked for.
class Autosave {
public:
    /// An empty path, which is what disabled `SaveSlots` give, saves nothing. Throws unless the interval is positive.
    explicit Autosave(std::filesystem::path path, const AutosaveOptions& options = {});
    Autosave(Autosave&& other) noexcept;
    Autosave& operator=(Autosave&& other) noexcept;
    ~Autosave();

    /// Calls `save` each time that the interval has gone by.
    void update(const World& world, float seconds);
    /// Saves the world as it is now, in place of an earlier one that is still waiting. Throws as `snapshot` does.
    void save(const World& world);

    [[nodiscard]] bool busy() const;
    /// How the last save to finish went. A failure is also logged.
    Result<> status() const;
    /// The status, once nothing is left to write.
    Result<> wait() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace weft
