#include "engine.hpp"

namespace bench {

std::array<Contestant, 3> contestants(bool with_peers) {
    std::array<Contestant, 3> all{with_weft()};
    if (!with_peers) return all;
#ifdef HAVE_BOX2D2
    all[Box2d2] = with_box2d2();
#endif
#ifdef HAVE_BOX2D3
    all[Box2d3] = with_box2d3();
#endif
    return all;
}

} // namespace bench
