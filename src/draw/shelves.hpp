#pragma once

#include <weft/core/vec.hpp>

#include <optional>
#include <vector>

namespace weft::detail {

/// Finds room for rectangles in rows of about their height, and takes it back.
class Shelves {
public:
    /// The top left corner of a place inside `room`, which may grow from one call to the next.
    [[nodiscard]] std::optional<IVec2> place(IVec2 size, IVec2 room);
    /// The same without starting a row: takes one of any height, and makes it taller if it must.
    [[nodiscard]] std::optional<IVec2> squeeze(IVec2 size, IVec2 room);
    /// Frees what those gave.
    void remove(IVec2 corner, IVec2 size);
    [[nodiscard]] bool empty() const { return shelves_.empty(); }

private:
    struct Gap {
        int left = 0;
        int right = 0;
    };

    struct Shelf {
        int top = 0;
        int height = 0;
        int used = 0;
        std::vector<Gap> gaps; ///< Left of `used`, in order. None touches another, or `used`.

        [[nodiscard]] std::optional<int> take(int width, int room);
        void give_back(Gap gap);
    };

    void merge_empty();

    std::vector<Shelf> shelves_; ///< From the top down, with nothing between them.
};

} // namespace weft::detail
