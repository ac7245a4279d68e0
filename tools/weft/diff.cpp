#include "commands.hpp"

#include <weft/core/text.hpp>
#include <weft/save/inspect.hpp>

namespace tool {

int diff(const Arguments& arguments) {
    const std::vector<std::string_view>& files = arguments.operands;
    const std::vector<std::byte> left = read_input(files[0]);
    const std::vector<std::byte> right = read_input(files[1]);
    const auto shown = [](const std::string& side) { return side.empty() ? "(absent)" : side; };
    std::string text;
    for (const weft::SaveDifference& found : weft::diff_saves({files[0], left}, {files[1], right}).value())
        text += weft::concat(found.place, ": ", shown(found.left), " -> ", shown(found.right), "\n");
    print(text);
    return text.empty() ? 0 : 1;
}

} // namespace tool
