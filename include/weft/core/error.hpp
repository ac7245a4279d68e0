#pragma once

#include <stdexcept>

namespace weft {

/// What went wrong: the thing, the place, the cause and, where there is one, the cure.
/// Misuse of the interface throws it, in every build. Bad outside input returns it in a `Result`.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace weft
