#pragma once

// The plain values that `inspect` prints.

#include <weft/core/rect.hpp>
#include <weft/core/text.hpp>
#include <weft/save/schema.hpp>

namespace tool {

inline std::string json(std::string_view text) {
    std::string quoted;
    weft::append_json_text(quoted, text);
    return quoted;
}

inline std::string json(int number) {
    return weft::concat(number);
}

inline std::string json(float number) {
    return weft::concat(number);
}

inline std::string json(weft::Vec2 point) {
    return weft::concat('[', point.x, ", ", point.y, ']');
}

inline std::string json(const weft::Rect& rect) {
    return weft::concat('[', rect.position.x, ", ", rect.position.y, ", ", rect.size.x, ", ", rect.size.y, ']');
}

} // namespace tool
