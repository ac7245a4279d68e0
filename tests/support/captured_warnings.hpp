#pragma once

#include <weft/core/log.hpp>

#include <mutex>
#include <string>
#include <utility>
#include <vector>

namespace support {

/// Keeps the warnings and errors that any thread logs while it exists, and drops the rest.
class CapturedWarnings : public weft::log::Sink {
public:
    CapturedWarnings() { replaced_ = weft::log::set_sink(this); }
    ~CapturedWarnings() override { weft::log::set_sink(replaced_); }

    void write(weft::log::Level level, std::string_view message) override {
        const std::scoped_lock lock(mutex_);
        if (level >= weft::log::Level::Warning) messages_.emplace_back(message);
    }

    /// Those since the last call.
    std::vector<std::string> take() {
        const std::scoped_lock lock(mutex_);
        return std::exchange(messages_, {});
    }

private:
    std::mutex mutex_;
    std::vector<std::string> messages_;
    weft::log::Sink* replaced_ = nullptr;
};

} // namespace support
