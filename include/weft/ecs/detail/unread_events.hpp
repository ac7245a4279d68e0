#pragma once

namespace weft {
class World;
}

namespace weft::detail {

/// In place of `Schedule::run_frame`, for a frame that runs no system. Without it the view's events would pile up.
void pass_frame_unseen(World& view);

} // namespace weft::detail
