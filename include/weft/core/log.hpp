#pragma once

#include <weft/core/text.hpp>

#include <cstdint>
#include <string_view>

/// The process's log. Any thread may write to it. By default it prints to standard error, from `Info` up.
namespace weft::log {

enum class Level : std::uint8_t { Debug, Info, Warning, Error, Off };

/// "debug", "info", "warning", "error" or "off".
[[nodiscard]] std::string to_string(Level level);

/// Where messages go. It gets one message at a time, so it needs no lock. What it logs itself goes to standard error.
class Sink {
public:
    Sink() = default;
    Sink(const Sink&) = delete;
    Sink& operator=(const Sink&) = delete;
    virtual ~Sink() = default;
    virtual void write(Level level, std::string_view message) = 0;
};

/// Sends messages to `sink`, which is borrowed, or to standard error if it is null. Returns the sink it replaces,
/// which no thread is using any longer. Put that one back before `sink` is destroyed.
Sink* set_sink(Sink* sink);

/// Drops messages below `level`, before their text is built. Returns the level it replaces.
Level set_level(Level level);
[[nodiscard]] bool enabled(Level level);

void write(Level level, std::string_view message);

/// Each of these joins its parts as `concat` does: `log::info("wave ", 3)`.
template <class... Parts>
void debug(const Parts&... parts) {
    if (enabled(Level::Debug)) write(Level::Debug, concat(parts...));
}

template <class... Parts>
void info(const Parts&... parts) {
    if (enabled(Level::Info)) write(Level::Info, concat(parts...));
}

template <class... Parts>
void warning(const Parts&... parts) {
    if (enabled(Level::Warning)) write(Level::Warning, concat(parts...));
}

template <class... Parts>
void error(const Parts&... parts) {
    if (enabled(Level::Error)) write(Level::Error, concat(parts...));
}

} // namespace weft::log
