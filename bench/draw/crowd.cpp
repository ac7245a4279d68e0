#include "crowd.hpp"

#include <weft/core/random.hpp>

#include <bit>

namespace bench {
namespace {

constexpr float margin = sprite_side / 2.0F;

void bounce(float& position, float& velocity, int side) {
    if (position + velocity < margin || position + velocity > static_cast<float>(side) - margin) velocity = -velocity;
    position += velocity;
}

} // namespace

Crowd::Crowd(Workload chosen) : workload(chosen) {
    auto random = weft::Random::seeded(1);
    const auto pair = [&] { return weft::Vec2{random.unit(), random.unit()}; };
    const weft::Vec2 inset{margin, margin};
    for (std::size_t i = 0; i < sprite_count; ++i) {
        centers.push_back(inset + pair() * (to_vec2(screen_size) - inset * 2));
        velocities.push_back(pair() * 4 - weft::Vec2{2, 2});
        rotations.push_back(random.unit() * 6);
        tints.push_back(weft::Color::from_hsv(random.unit(), 0.5F, 1));
    }
}

void Crowd::move() {
    for (std::size_t i = 0; i < sprite_count; ++i) {
        bounce(centers[i].x, velocities[i].x, screen_size.x);
        bounce(centers[i].y, velocities[i].y, screen_size.y);
    }
}

std::uint64_t Crowd::checksum() const {
    std::uint64_t sum = 0;
    for (const weft::Vec2 center : centers) sum = sum * 31 + std::bit_cast<std::uint64_t>(center);
    return sum;
}

weft::Image sprite_image(std::size_t number) {
    const weft::Color color = weft::Color::from_hsv(static_cast<float>(number) / most_images, 0.7F, 1);
    weft::Image image({sprite_side, sprite_side});
    for (int y = 0; y < sprite_side; ++y)
        for (int x = 0; x < sprite_side; ++x)
            image.at(x, y) = lerp(color, weft::colors::black, static_cast<float>(y) / sprite_side)
                                 .with_alpha((margin - distance(weft::to_vec2({x, y}), {7.5F, 7.5F})) / 5);
    return image;
}

} // namespace bench
