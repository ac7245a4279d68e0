#pragma once

#include <weft/net/link.hpp>

#include <memory>

namespace weft::net {

/// What a bad connection does. Chances are from 0 to 1, for each packet in each direction.
struct Faults {
    float lag = 0;    ///< Seconds added to the round trip, half each way.
    float jitter = 0; ///< Up to so many seconds more each way.
    float loss = 0;   ///< A reliable packet comes a round trip later instead, each time that it is lost.
    float duplication = 0;
    float reordering = 0; ///< Of being held back for up to a tenth of a second.
    std::uint64_t seed = 0;
};

/// Spoils any link. The same seed and calls give the same faults. Throws for a value out of range.
[[nodiscard]] std::unique_ptr<Link> with_faults(std::unique_ptr<Link> link, const Faults& faults);

/// Links within one process, for tests. They may outlive it, and must all be used on one thread.
class TestNetwork {
public:
    TestNetwork();

    /// The host's link. Throws while there is one already.
    [[nodiscard]] std::unique_ptr<Link> listen();
    /// A guest's link. Destroying any link hangs up.
    [[nodiscard]] std::unique_ptr<Link> dial(const Faults& faults = {});
    /// Breaks the connection of a guest, counted from 0 in the order dialled, and tells neither end. Nothing passes,
    /// and redialling fails, until it is mended.
    void cut(std::size_t guest);
    void mend(std::size_t guest);

private:
    struct Wires;
    class End;

    std::shared_ptr<Wires> wires_;
};

} // namespace weft::net
