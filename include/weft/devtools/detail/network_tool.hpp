#pragma once

#include <weft/net/session.hpp>

namespace weft {
class Devtools;
}

namespace weft::detail {

/// How a match's connections have been doing.
struct NetworkLog {
    static constexpr float sample_seconds = 0.1F;
    static constexpr std::size_t samples_kept = 150;

    struct Sample {
        float round_trip = 0; ///< In seconds. This and the loss are the worst peer's.
        float loss = 0;
        float sent = 0; ///< Bytes a second, for all peers.
        float received = 0;
        float rollback_depth = 0; ///< The deepest since the last sample.
    };

    std::optional<net::SessionStatus> status; ///< None offline.
    std::vector<Sample> samples;              ///< Oldest first.
};

/// Adds "Network". An `App` that can go online does so. The log must outlive the tools.
void add_network_tool(Devtools& devtools, const NetworkLog& log);

} // namespace weft::detail
