#pragma once

namespace weft {

struct Character {
    static constexpr const char* type_name = "weft::Character";

    float max_slope = 0.8F;
};

} // namespace weft
