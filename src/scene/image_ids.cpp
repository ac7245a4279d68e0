#include <weft/scene/image_ids.hpp>

#include <weft/core/text.hpp>

#include <charconv>
#include <cstdint>

namespace weft {
namespace {

constexpr std::string_view key_mark = "#key=";
constexpr std::size_t key_digits = 6;
constexpr std::string_view embedded_mark = "embedded:";
// Base 64 as URLs have it. With no slashes or dots, normalising the path changes nothing.
constexpr std::string_view embedded_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// Takes the key off the end of `path`, if there is one.
std::optional<Color> take_color_key(std::string_view& path) {
    if (path.size() <= key_mark.size() + key_digits) return {};
    const std::size_t start = path.size() - key_mark.size() - key_digits;
    if (!path.substr(start).starts_with(key_mark)) return {};
    const char* end = path.data() + path.size();
    std::uint32_t rgb = 0;
    if (std::from_chars(end - key_digits, end, rgb, 16).ptr != end) return {};
    path = path.substr(0, start);
    return Color::from_hex(rgb);
}

std::vector<std::byte> embedded_bytes(std::string_view digits) {
    std::vector<std::byte> bytes;
    std::size_t bits = 0;
    unsigned held = 0;
    for (const char digit : digits) {
        bits = bits << 6U | embedded_digits.find(digit);
        held += 6;
        if (held < 8) continue;
        held -= 8;
        bytes.push_back(static_cast<std::byte>(bits >> held & 0xffU));
    }
    return bytes;
}

} // namespace

AssetId with_color_key(AssetId image, Color key) {
    if (!image) return {};
    std::string_view path = image.path();
    take_color_key(path);
    const std::string digits = to_hex(std::uint64_t{key.r} << 16U | std::uint64_t{key.g} << 8U | key.b);
    return concat(path, key_mark, digits.substr(digits.size() - key_digits));
}

AssetId embedded_image(std::span<const std::byte> file) {
    std::string name(embedded_mark);
    std::size_t bits = 0;
    unsigned held = 0;
    for (const std::byte byte : file) {
        bits = bits << 8U | std::to_integer<std::size_t>(byte);
        for (held += 8; held >= 6; held -= 6) name += embedded_digits[bits >> (held - 6) & 63U];
    }
    if (held > 0) name += embedded_digits[bits << (6 - held) & 63U];
    return name;
}

detail::ImageSource detail::source_of(AssetId image) {
    std::string_view path = image.path();
    const std::optional<Color> key = take_color_key(path);
    if (path.starts_with(embedded_mark) &&
        path.find_first_not_of(embedded_digits, embedded_mark.size()) == std::string_view::npos)
        return {.bytes = embedded_bytes(path.substr(embedded_mark.size())), .key = key};
    return {.file = key ? AssetId(path) : image, .key = key};
}

} // namespace weft
