#include "exif.hpp"

namespace weft::detail {

Image upright(Image stored, Orientation orientation) {
    using enum Orientation;
    if (orientation == Upright) return stored;
    const bool sideways = is_sideways(orientation);
    const bool from_right =
        orientation == MirrorAcross || orientation == HalfTurn || orientation == Transverse || orientation == TurnLeft;
    const bool from_bottom =
        orientation == HalfTurn || orientation == MirrorDown || orientation == TurnRight || orientation == Transverse;

    const IVec2 size = stored.size();
    Image turned(sideways ? IVec2{size.y, size.x} : size);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const Color pixel = stored.at(from_right ? size.x - 1 - x : x, from_bottom ? size.y - 1 - y : y);
            (sideways ? turned.at(y, x) : turned.at(x, y)) = pixel;
        }
    }
    return turned;
}

} // namespace weft::detail
