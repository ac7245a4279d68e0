#include "commands.hpp"
#include "level_file.hpp"
#include "sheet_file.hpp"

#include <weft/core/log.hpp>
#include <weft/save/container.hpp>
#include <weft/save/inspect.hpp>
#include <weft/sim/replay.hpp>

#include <set>

namespace tool {
namespace {

void inspect_sheet(const SheetFile& file, std::string_view name) {
    std::set<weft::AssetId> images;
    for (const weft::SheetFrame& frame : file.sheet.frames) {
        if (!frame.image || !images.insert(frame.image).second) continue;
        if (const auto found = file.assets.find(frame.image); !found)
            weft::log::warning(name, ": ", found.error().what());
    }
    print(file.to_json());
}

} // namespace

int inspect(const Arguments& arguments) {
    const std::string_view name = arguments.operands[0];
    const std::vector<std::byte> file = read_input(name);
    if (weft::looks_packed(file) && weft::packed_kind(file, name).value() == "replay")
        print(weft::replay_to_json(weft::replay_from_bytes(file, name).value()));
    else if (!weft::looks_packed(file) && is_level(name, file))
        print(levels_to_json(OpenLevels(name).file));
    else if (!weft::looks_packed(file) && weft::looks_like_sheet(file))
        inspect_sheet(SheetFile(name, file), name);
    else
        print(weft::save_to_json({name, file}).value());
    return 0;
}

} // namespace tool
