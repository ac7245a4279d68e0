// Prints the length of the shortest path for each problem of a Moving AI scenario, or "inf" where there is none.

#include "moving_ai.hpp"

#include <weft/ai/grid_search.hpp>
#include <weft/core/value.hpp>

#include <iomanip>
#include <iostream>

int main(int argc, char** argv) try {
    if (argc != 3) {
        std::cerr << "usage: example_grid_paths MAP SCEN\n";
        return 2;
    }
    const moving_ai::Map map = moving_ai::read_map(argv[1]).value();
    const std::vector<moving_ai::Problem> problems = moving_ai::read_scenario(argv[2], map.land.size()).value();

    std::cout << std::fixed << std::setprecision(5);
    for (const moving_ai::Problem& problem : problems) {
        const weft::PathGrid& grid = map.water.is_blocked(problem.start) ? map.land : map.water;
        const weft::GridPath path = weft::find_path(grid, problem.start, problem.goal);
        if (path) {
            std::cout << path.cost << '\n';
        } else {
            std::cout << "inf\n";
            std::cerr << argv[2] << ':' << problem.line << ": no path: " << weft::to_string(weft::value_of(path.status))
                      << '\n';
        }
    }
    if (!std::cout.flush()) throw weft::Error("cannot write to standard output");
} catch (const weft::Error& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
}
