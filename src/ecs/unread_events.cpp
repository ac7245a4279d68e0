#include <weft/ecs/detail/unread_events.hpp>

#include "changes.hpp"

namespace weft::detail {

void pass_frame_unseen(World& view) {
    age_events(data_of(view));
}

} // namespace weft::detail
