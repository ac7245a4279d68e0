#pragma once

// What a file in scenes/ needs. docs/reference/recorded-scenes.md says how to add one.

#include <weft/core/random.hpp>
#include <weft/ecs/events.hpp>
#include <weft/sim/simulation.hpp>
#include <weft/sim/time.hpp>

#include <span>

namespace determinism {

struct Scene {
    std::string_view name;
    /// Adds the systems, observers and first resources.
    void (*build)(weft::Simulation& simulation) = nullptr;
    /// Sets the view's `Actions` and `Messages` for the next tick. Only recording calls it: checks read the replay.
    void (*play)(weft::Simulation& simulation) = nullptr;
    weft::Tick ticks = 120;
    /// Whether a save from half way is committed in each format. Keep such a scene small.
    bool keeps_saves = false;
    /// Whether it fails on several threads unless both kinds of `Busy` work are seen to overlap.
    bool must_overlap = false;
};

/// Makes a scene known to the program, as a constant at the end of its file.
struct Registration {
    explicit Registration(const Scene& scene);
};

/// Sorted by name.
[[nodiscard]] std::span<const Scene> scenes();

enum class Work : std::uint8_t { Systems, Rows };

/// Marks a stretch of work, to prove that threads really share it. It orders no memory, so it hides no data race.
class Busy {
public:
    explicit Busy(Work work);
    Busy(const Busy&) = delete;
    Busy& operator=(const Busy&) = delete;
    ~Busy();

    /// How many stretches began while another was under way, since the last call.
    static std::uint64_t take_overlaps(Work work);

private:
    Work work_;
};

} // namespace determinism
