#include "commands.hpp"

#include <weft/core/text.hpp>
#include <weft/save/inspect.hpp>

namespace tool {

int diff(Arguments arguments) {
    const std::vector<std::byte> left = read_input(arguments[0]);
    const std::vector<std::byte> right = read_input(arguments[1]);
    const auto shown = [](const std::string& side) { return side.empty() ? "(absent)" : side; };
    std::string text;
    for (const weft::SaveDifference& found : weft::diff_saves({arguments[0], left}, {arguments[1], right}).value())
        text += weft::concat(found.place, ": ", shown(found.left), " -> ", shown(found.right), "\n");
    print(text);
    return text.empty() ? 0 : 1;
}

} // namespace tool
