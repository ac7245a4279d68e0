#pragma once

#include <functional>
#include <string>

namespace bench {

class Scorecard;

struct Options {
    bool check = false;
    int rounds = 7;
    std::string only;
    std::string chart;

    [[nodiscard]] bool wants(const std::string& row) const { return row.find(only) != std::string::npos; }
};

/// A benchmark's `main`. Returns 2 for a bad flag, 1 for a failure or, with --check, a missed target, and otherwise 0.
int run(int argc, char** argv, const std::function<void(const Options&, Scorecard&)>& benchmark);

} // namespace bench
