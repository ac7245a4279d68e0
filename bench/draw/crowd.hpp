#pragma once

#include <weft/core/vec.hpp>
#include <weft/platform/image.hpp>

#include <cstdint>
#include <vector>

namespace bench {

inline constexpr weft::IVec2 screen_size{1280, 720};
inline constexpr int sprite_side = 16;
inline constexpr std::size_t sprite_count = 50'000;

struct Workload {
    std::size_t images = 1; ///< The sprites take them in turn.
    bool turned = false;    ///< Each has a rotation and a tint of its own.
};

/// Sprites that bounce about the screen, and never leave it.
struct Crowd {
    explicit Crowd(Workload chosen);

    void move();
    [[nodiscard]] std::uint64_t checksum() const;

    Workload workload;
    std::vector<weft::Vec2> centers;
    std::vector<weft::Vec2> velocities;
    std::vector<float> rotations;
    std::vector<weft::Color> tints;
};

inline constexpr std::size_t most_images = 4;
/// A translucent ball, in a colour for each number.
weft::Image sprite_image(std::size_t number);

/// A way to draw a crowd.
class Contestant {
public:
    Contestant() = default;
    Contestant(const Contestant&) = delete;
    Contestant& operator=(const Contestant&) = delete;
    virtual ~Contestant() = default;

    /// Clears the picture, draws every sprite, and hands all of it to the driver.
    virtual void draw(const Crowd& crowd) = 0;
    [[nodiscard]] virtual weft::Image picture() = 0;
};

} // namespace bench
