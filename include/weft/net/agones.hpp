#pragma once

#include <weft/core/result.hpp>

#include <cstdint>
#include <memory>

namespace weft::net {

/// Times are in seconds.
struct AgonesOptions {
    std::uint16_t port = 9358; ///< Of the sidecar, on this machine.
    float health_interval = 1;
    float retry_interval = 0.25F;
    /// For how long it tries to report the shutdown.
    float shutdown_patience = 3;
};

/// Reports a dedicated server to the Agones sidecar in its pod, from a thread of its own. Make it once the server is
/// listening: it says "ready" until the sidecar answers, then "healthy" for as long as `beat` keeps being called, and
/// "shut down" when it is destroyed.
class Agones {
public:
    /// Null if `AGONES_SDK_HTTP_PORT` is not set or is empty. Fails if it is not a port.
    [[nodiscard]] static Result<std::unique_ptr<Agones>> from_environment();

    explicit Agones(const AgonesOptions& options);
    Agones(const Agones&) = delete;
    Agones& operator=(const Agones&) = delete;
    /// Waits until the sidecar has heard, or its patience runs out. Save the world first, since the pod goes next.
    ~Agones();

    /// Call it in each frame. A server that hangs stops doing so, and Agones replaces it.
    void beat();

private:
    class Reporter;

    std::unique_ptr<Reporter> reporter_;
};

} // namespace weft::net
