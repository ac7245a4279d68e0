#pragma once

#include <weft/core/math.hpp>

#include <cstdint>

namespace weft {
namespace detail {

/// The nearest value from 0 to 255.
[[nodiscard]] constexpr std::uint8_t to_channel(float value) {
    return static_cast<std::uint8_t>(math::clamp(math::to_int(value + 0.5F), 0, 255));
}

} // namespace detail

/// An sRGB colour, as a paint program gives it. Alpha is straight, not premultiplied.
struct Color {
    static constexpr const char* type_name = "weft::Color";

    std::uint8_t r = 255;
    std::uint8_t g = 255;
    std::uint8_t b = 255;
    std::uint8_t a = 255;

    /// Opaque, from 0xRRGGBB.
    [[nodiscard]] static constexpr Color from_hex(std::uint32_t rgb) {
        return {static_cast<std::uint8_t>(rgb >> 16U), static_cast<std::uint8_t>(rgb >> 8U),
                static_cast<std::uint8_t>(rgb)};
    }

    /// From channels between 0 and 1. Values beyond are clamped.
    [[nodiscard]] static constexpr Color from_floats(float red, float green, float blue, float alpha = 1) {
        return {detail::to_channel(red * 255), detail::to_channel(green * 255), detail::to_channel(blue * 255),
                detail::to_channel(alpha * 255)};
    }

    /// `hue` is in turns and wraps: 0 is red, 1/3 green and 2/3 blue. The others run from 0 to 1.
    [[nodiscard]] static Color from_hsv(float hue, float saturation, float value);

    /// The same colour with an opacity from 0 to 1.
    [[nodiscard]] constexpr Color with_alpha(float opacity) const {
        return {r, g, b, detail::to_channel(opacity * 255)};
    }

    /// The same colour with its opacity multiplied by `factor`.
    [[nodiscard]] constexpr Color faded(float factor) const {
        return {r, g, b, detail::to_channel(static_cast<float>(a) * factor)};
    }

    friend constexpr bool operator==(Color, Color) = default;

    /// Tints one colour by another. White changes nothing.
    friend constexpr Color operator*(Color x, Color y) {
        const auto times = [](int p, int q) { return static_cast<std::uint8_t>((p * q + 127) / 255); };
        return {times(x.r, y.r), times(x.g, y.g), times(x.b, y.b), times(x.a, y.a)};
    }
};

/// Mixes channel by channel, in sRGB. `t` is clamped between 0 and 1.
[[nodiscard]] constexpr Color lerp(Color from, Color to, float t) {
    const auto mix = [share = math::clamp(t, 0, 1)](std::uint8_t p, std::uint8_t q) {
        return detail::to_channel(math::lerp(p, q, share));
    };
    return {mix(from.r, to.r), mix(from.g, to.g), mix(from.b, to.b), mix(from.a, to.a)};
}

/// A palette whose colours sit well together, on dark or light.
namespace colors {

inline constexpr Color transparent{0, 0, 0, 0};
inline constexpr Color black = Color::from_hex(0x000000);
inline constexpr Color dark_gray = Color::from_hex(0x363a45);
inline constexpr Color gray = Color::from_hex(0x808591);
inline constexpr Color light_gray = Color::from_hex(0xc9cdd6);
inline constexpr Color white = Color::from_hex(0xffffff);
inline constexpr Color red = Color::from_hex(0xe8434b);
inline constexpr Color orange = Color::from_hex(0xff9429);
inline constexpr Color gold = Color::from_hex(0xf2b933);
inline constexpr Color yellow = Color::from_hex(0xffe04a);
inline constexpr Color lime = Color::from_hex(0xa6e04b);
inline constexpr Color green = Color::from_hex(0x3fbf63);
inline constexpr Color teal = Color::from_hex(0x1fa89a);
inline constexpr Color cyan = Color::from_hex(0x45dcec);
inline constexpr Color sky = Color::from_hex(0x7cc4ff);
inline constexpr Color blue = Color::from_hex(0x3b7bf0);
inline constexpr Color navy = Color::from_hex(0x1a2450);
inline constexpr Color purple = Color::from_hex(0x9259e3);
inline constexpr Color magenta = Color::from_hex(0xe046c8);
inline constexpr Color pink = Color::from_hex(0xff8fb4);
inline constexpr Color brown = Color::from_hex(0x8c5a3a);

} // namespace colors
} // namespace weft
