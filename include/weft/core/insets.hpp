#pragma once

namespace weft {

/// A distance inwards from each edge of a rectangle.
struct Insets {
    static constexpr const char* type_name = "weft::Insets";

    float left = 0;
    float top = 0;
    float right = 0;
    float bottom = 0;

    [[nodiscard]] static constexpr Insets all(float inset) { return {inset, inset, inset, inset}; }

    friend constexpr bool operator==(const Insets&, const Insets&) = default;
};

} // namespace weft
