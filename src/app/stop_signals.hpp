#pragma once

#include <cstdint>

namespace weft::detail {

/// While any of these lives, SIGINT and SIGTERM are noted and do not end the process. The last to go puts back the
/// handlers that the first found. A signal that was ignored stays ignored.
///
/// So that a game that hangs can still be ended, a signal a second or more after an unheeded one does as it did before.
class StopSignals {
public:
    StopSignals();
    StopSignals(const StopSignals&) = delete;
    StopSignals& operator=(const StopSignals&) = delete;
    ~StopSignals();

    /// Whether one has come since this was made.
    [[nodiscard]] bool arrived() const;

private:
    std::uint64_t arrivals_before_;
};

} // namespace weft::detail
