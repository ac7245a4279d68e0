#pragma once

#include <weft/core/log.hpp>

namespace weft::log {

/// While it lives, a borrowed sink hears every message as well as the one that `set_sink` chose. Taps may begin and end
/// in any order, on any thread, but not from inside a sink.
class Tap {
public:
    explicit Tap(Sink& sink);
    Tap(const Tap&) = delete;
    Tap& operator=(const Tap&) = delete;
    /// No thread is using the sink once this returns.
    ~Tap();

private:
    friend void write(Level level, std::string_view message);

    Sink* sink_;
    Tap* next_ = nullptr;
};

} // namespace weft::log
