#pragma once

#include <weft/core/error.hpp>

#include <gmock/gmock.h>

#include <string>

namespace support {

/// The message of the weft::Error that `action` throws, or a note that it threw none.
template <class Action>
std::string error_from(const Action& action) {
    try {
        action();
    } catch (const weft::Error& error) {
        return error.what();
    }
    return "(nothing was thrown)";
}

/// Matches text that holds every one of `parts`.
template <class... Parts>
auto mentions(const Parts&... parts) {
    return testing::AllOf(testing::HasSubstr(parts)...);
}

} // namespace support
