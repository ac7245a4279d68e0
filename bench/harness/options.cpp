#include "harness/options.hpp"

#include "harness/scorecard.hpp"

#include <charconv>
#include <iostream>
#include <optional>

namespace bench {
namespace {

constexpr const char* usage = R"(flags:
  --check        exit with 1 if a target is missed, or a peer that comes as a package is absent
  --only TEXT    run the rows whose names contain TEXT
  --rounds N     take the best of N rounds (default 7)
  --chart FILE   draw the comparison as SVG
  --steps N      physics: run each scene for N steps (default 500)
  --no-peers     physics: run Weft alone
)";

std::optional<Options> parse(const std::vector<std::string>& words) {
    Options options;
    for (std::size_t at = 0; at < words.size(); ++at) {
        const std::string& flag = words[at];
        if (flag == "--check") {
            options.check = true;
            continue;
        }
        if (flag == "--no-peers") {
            options.peers = false;
            continue;
        }
        if (++at == words.size()) return std::nullopt;
        const std::string& value = words[at];
        if (flag == "--only") {
            options.only = value;
        } else if (flag == "--chart") {
            options.chart = value;
        } else if (flag == "--rounds" || flag == "--steps") {
            int& count = flag == "--rounds" ? options.rounds : options.steps;
            const char* end = value.data() + value.size();
            count = 0;
            if (std::from_chars(value.data(), end, count).ptr != end || count < 1) return std::nullopt;
        } else {
            return std::nullopt;
        }
    }
    return options;
}

} // namespace

int run(int argc, char** argv, const std::function<void(const Options&, Scorecard&)>& benchmark) {
    const std::optional<Options> options = parse({argv + 1, argv + argc});
    if (!options) {
        std::cerr << usage;
        return 2;
    }
    try {
        Scorecard scorecard;
        benchmark(*options, scorecard);
        if (options->check && options->rounds < Options().rounds) scorecard.miss("a check needs at least 7 rounds");
        return scorecard.summarise() || !options->check ? 0 : 1;
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return 1;
    }
}

} // namespace bench
