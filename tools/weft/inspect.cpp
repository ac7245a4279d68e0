#include "commands.hpp"

#include <weft/save/container.hpp>
#include <weft/save/inspect.hpp>
#include <weft/sim/replay.hpp>

namespace tool {

int inspect(Arguments arguments) {
    const std::vector<std::byte> file = read_input(arguments[0]);
    if (weft::looks_packed(file) && weft::packed_kind(file, arguments[0]).value() == "replay")
        print(weft::replay_to_json(weft::replay_from_bytes(file, arguments[0]).value()));
    else
        print(weft::save_as_json({arguments[0], file}).value());
    return 0;
}

} // namespace tool
