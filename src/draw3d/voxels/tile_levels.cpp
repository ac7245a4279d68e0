#include "tile_levels.hpp"

#include "../space.hpp"

#include <algorithm>
#include <numeric>

namespace weft::detail::draw3d {
namespace {

bool is_filled(Color texel) {
    return texel.a >= 128;
}

/// Each pixel is the mean of those under it, by their alpha. One with nothing under it is a hole with no colour.
Image averaged(const Image& tile, int side) {
    struct Sum {
        Vec3 light;
        float alpha = 0;
        float count = 0;
    };
    Image small({side, side});
    std::vector<Sum> sums(small.pixels().size());
    const int full = tile.size().x;
    for (int y = 0; y < full; ++y) {
        for (int x = 0; x < full; ++x) {
            const Color texel = tile.at(x, y);
            const float alpha = static_cast<float>(texel.a) / 255;
            const int under = y * side / full * side + x * side / full;
            Sum& sum = sums[static_cast<std::size_t>(under)];
            sum = {sum.light + linear(texel) * alpha, sum.alpha + alpha, sum.count + 1};
        }
    }
    std::ranges::transform(sums, small.pixels().begin(), [](const Sum& sum) {
        if (sum.alpha == 0) return Color{0, 0, 0, 0};
        const Vec3 mean = sum.light / sum.alpha;
        return srgb_of(mean, sum.alpha / sum.count);
    });
    return small;
}

void colour_holes(Image& level, const Image& smaller) {
    const int side = level.size().x;
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x)
            if (level.at(x, y).a == 0)
                level.at(x, y) = smaller.at(x * smaller.size().x / side, y * smaller.size().x / side).with_alpha(0);
}

/// Averaging alone would wear away whatever is thinner than the new pixels.
void keep_coverage(Image& level, float share) {
    const std::span<Color> pixels = level.pixels();
    std::vector<std::size_t> fullest(pixels.size());
    std::iota(fullest.begin(), fullest.end(), std::size_t{0});
    // Equals are taken in a scattered order, not row by row.
    std::ranges::sort(fullest, std::greater{}, [&](std::size_t i) {
        return std::pair{pixels[i].a, static_cast<std::uint32_t>(i) * 2654435761U};
    });
    int wanted = math::round_to_int(share * static_cast<float>(pixels.size()));
    for (const std::size_t i : fullest) pixels[i].a = wanted-- > 0 || is_filled(pixels[i]) ? 255 : 0;
}

} // namespace

std::vector<Image> tile_levels(const Image& tile) {
    std::vector<Image> levels{tile};
    for (int side = tile.size().x / 2; side >= 1; side /= 2) levels.push_back(averaged(tile, side));
    if (std::ranges::none_of(tile.pixels(), [](Color texel) { return texel.a == 0; })) return levels;

    for (std::size_t level = levels.size() - 1; level > 0; --level) colour_holes(levels[level - 1], levels[level]);
    const float share =
        static_cast<float>(std::ranges::count_if(tile.pixels(), is_filled)) / static_cast<float>(tile.pixels().size());
    for (Image& level : std::span(levels).subspan(1)) keep_coverage(level, share);
    return levels;
}

} // namespace weft::detail::draw3d
