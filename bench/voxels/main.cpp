#include "sections.hpp"

#include "harness/contest.hpp"

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include <algorithm>
#include <array>

int main(int argc, char** argv) {
    return bench::run(argc, argv, [](const bench::Options& options, bench::Scorecard& scorecard) {
        using Section = void (*)(const bench::Options&, bench::Scorecard&);
        constexpr std::array<std::pair<const char*, Section>, 4> sections{{{"meshing", bench::compare_meshers},
                                                                           {"snapshots", bench::time_snapshots},
                                                                           {"memory", bench::measure_memory},
                                                                           {"streaming", bench::time_streaming}}};
        if (std::ranges::none_of(sections, [&](const auto& section) { return options.wants(section.first); }))
            throw weft::Error(
                weft::concat("none of meshing, snapshots, memory and streaming contains \"", options.only, '"'));
        bench::keep_memory_warm();
        for (const auto& [name, section] : sections)
            if (options.wants(name)) section(options, scorecard);
    });
}
