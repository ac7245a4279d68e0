#include "commands.hpp"

#include <weft/save/inspect.hpp>

namespace tool {

int inspect(Arguments arguments) {
    const std::vector<std::byte> file = read_input(arguments[0]);
    print(weft::save_as_json({arguments[0], file}).value());
    return 0;
}

} // namespace tool
