#pragma once

#include <chrono>
#include <thread>

namespace support {

/// Whether `condition` comes true, given far longer than it should need.
template <class Condition>
bool eventually(const Condition& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(90);
    // Less and less often, since some conditions read a whole screen.
    for (int pause = 2; !condition(); pause += pause < 50 ? 2 : 0) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(pause));
    }
    return true;
}

} // namespace support
