#include "cut_files.hpp"

#include "mp3_frames.hpp"

#include <weft/core/detail/byte_order.hpp>

#include <cstdint>
#include <string_view>

namespace weft::detail {
namespace {

bool wav_ends_early(std::string_view text) {
    constexpr std::size_t header_size = 8;
    // A program that writes to a pipe states a size of about 2 or 4 GB.
    constexpr std::size_t unknown_size = 0x7fff0000;
    // Some count the file's headers in with its samples.
    constexpr std::size_t miscount = 128;
    for (std::size_t at = 12; at + header_size <= text.size();) {
        const std::size_t size = number_at(text, at + 4, 4, std::endian::little);
        const std::size_t end = at + header_size + size;
        if (text.substr(at, 4) == "data") return size < unknown_size && end > text.size() + miscount;
        at = end + size % 2;
    }
    return false;
}

bool ogg_ends_early(std::string_view text) {
    constexpr std::size_t header_size = 27;
    constexpr std::size_t last_page = 4;
    bool closed = false;
    while (text.size() >= header_size && text.starts_with("OggS")) {
        const std::size_t segments = static_cast<std::uint8_t>(text[header_size - 1]);
        std::size_t size = header_size + segments;
        for (const char length : text.substr(header_size, segments)) size += static_cast<std::uint8_t>(length);
        if (size > text.size()) return true;
        closed = (static_cast<std::uint8_t>(text[5]) & last_page) != 0;
        text.remove_prefix(size);
    }
    // The decoder finds its way past stray bytes between pages.
    return !closed && text.find("OggS", 1) == std::string_view::npos;
}

} // namespace

bool ends_early(std::span<const std::byte> file) {
    const std::string_view text(reinterpret_cast<const char*>(file.data()), file.size());
    if (text.starts_with("RIFF")) return wav_ends_early(text);
    if (text.starts_with("OggS")) return ogg_ends_early(text);
    return mp3_ends_early(file);
}

} // namespace weft::detail
