#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace bench {

class Scorecard;

struct Options {
    bool check = false;
    int rounds = 7;
    int steps = 500;   ///< Of each physics scene.
    bool peers = true; ///< Whether Box2D runs too.
    std::string only;
    std::string chart;

    [[nodiscard]] bool wants(std::string_view row) const { return row.find(only) != std::string_view::npos; }
};

/// A benchmark's `main`. Returns 2 for a bad flag, 1 for a failure or, with --check, a missed target, and otherwise 0.
int run(int argc, char** argv, const std::function<void(const Options&, Scorecard&)>& benchmark);

} // namespace bench
