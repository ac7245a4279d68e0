#pragma once

#include "../command_line.hpp"

namespace weft {
class World;
}

namespace weft::detail {

/// Fails if the save could not be written, which a server is to learn as it starts and not as it is stopped.
Result<> check_server_save(const RunPlan& plan);
/// Saves to the plan's file. A world there that this one did not go on from is first copied to a numbered name.
Result<> save_server(const World& world, const RunPlan& plan);

} // namespace weft::detail
