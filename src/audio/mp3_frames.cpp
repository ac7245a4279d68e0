#include "mp3_frames.hpp"

#include <weft/core/detail/byte_order.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace weft::detail {
namespace {

constexpr std::size_t most_padding = 65'536;
// Any one header may be chance.
constexpr int frames_to_be_sure = 4;
// A flag of a Xing frame.
constexpr std::uint32_t has_count = 1;

std::uint32_t word_at(std::string_view text, std::size_t at) {
    return number_at(text, at, 4, std::endian::big);
}

/// The four bytes that begin a frame of MPEG layer III.
struct Header {
    std::uint32_t bits = 0;

    [[nodiscard]] std::uint32_t field(unsigned shift, unsigned width) const {
        return bits >> shift & ((1U << width) - 1);
    }
    [[nodiscard]] bool mpeg1() const { return field(19, 2) == 3; }

    /// Of the whole frame, or 0 if this is no header.
    [[nodiscard]] std::size_t size() const {
        constexpr std::array<std::size_t, 16> kilobits1{0,   32,  40,  48,  56,  64,  80, 96,
                                                        112, 128, 160, 192, 224, 256, 320};
        constexpr std::array<std::size_t, 16> kilobits2{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160};
        constexpr std::array<std::size_t, 4> rates{44'100, 48'000, 32'000, 0};
        constexpr std::array<std::size_t, 4> rate_divisors{4, 0, 2, 1};
        const std::size_t kilobits = (mpeg1() ? kilobits1 : kilobits2)[field(12, 4)];
        const std::size_t rate = rates[field(10, 2)];
        const std::size_t divisor = rate_divisors[field(19, 2)];
        if (field(21, 11) != 0x7ff || field(17, 2) != 1 || kilobits == 0 || rate == 0 || divisor == 0) return 0;
        return (mpeg1() ? 144'000 : 72'000) * kilobits / (rate / divisor) + field(9, 1);
    }

    /// Past the side information, where a frame that only states the length does so.
    [[nodiscard]] std::size_t tag_offset() const {
        const bool mono = field(6, 2) == 3;
        return mpeg1() ? (mono ? 21 : 36) : (mono ? 13 : 21);
    }
};

std::string_view without_id3(std::string_view text) {
    while (text.size() >= 10 && text.starts_with("ID3")) {
        std::size_t size = 0;
        for (const char byte : text.substr(6, 4)) size = size << 7U | (static_cast<std::size_t>(byte) & 0x7fU);
        text.remove_prefix(std::min(size + 10, text.size()));
    }
    return text;
}

bool frames_begin_at(std::string_view text, std::size_t at) {
    for (int frame = 0; frame < frames_to_be_sure; ++frame) {
        const std::size_t size = Header{word_at(text, at)}.size();
        if (size == 0) return false;
        at += size;
    }
    return true;
}

std::optional<std::size_t> find_frames(std::string_view text, std::size_t from) {
    for (std::size_t at = from; at < std::min(text.size(), from + most_padding); ++at)
        if (frames_begin_at(text, at)) return at;
    return {};
}

std::uint32_t count_frames(std::string_view text) {
    std::uint32_t count = 0;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t size = Header{word_at(text, at)}.size();
        count += size > 0 ? 1 : 0;
        at = size > 0 ? at + size : find_frames(text, at).value_or(text.size());
    }
    return count;
}

/// A Xing frame that goes with `first`.
std::vector<std::byte> length_frame(Header first, std::uint32_t count) {
    constexpr std::uint32_t bit_rate_and_padding = 0xf200;
    constexpr std::uint32_t roomy_with_no_checksum = 0x19000;
    const Header header{(first.bits & ~bit_rate_and_padding) | roomy_with_no_checksum};
    std::vector<std::byte> frame(header.size());
    const auto put = [&](std::size_t at, std::uint32_t word) {
        for (std::size_t index = 0; index < 4; ++index)
            frame.at(at + index) = static_cast<std::byte>(word >> (24 - 8 * index));
    };
    put(0, header.bits);
    put(header.tag_offset(), word_at("Xing", 0));
    put(header.tag_offset() + 4, has_count);
    put(header.tag_offset() + 8, count);
    return frame;
}

/// From the first frame on, or nothing if this is no MP3 file.
std::string_view frames_of(std::span<const std::byte> file) {
    const std::string_view text = without_id3({reinterpret_cast<const char*>(file.data()), file.size()});
    constexpr std::array other_formats{"RIFF", "RIFX", "RF64", "riff", "OggS", "fLaC", "FORM", "caff", ".snd"};
    if (std::ranges::any_of(other_formats, [&](const char* mark) { return text.starts_with(mark); })) return {};
    return text.substr(find_frames(text, 0).value_or(text.size()));
}

bool begins_with_length_frame(std::string_view frames) {
    const std::uint32_t tag = word_at(frames, Header{word_at(frames, 0)}.tag_offset());
    return tag == word_at("Xing", 0) || tag == word_at("Info", 0);
}

} // namespace

MendedFile mend_mp3(std::span<const std::byte> file) {
    const std::string_view frames = frames_of(file);
    if (frames.empty()) return {.body = file};
    if (begins_with_length_frame(frames)) return {.body = file.last(frames.size())};
    return {length_frame({word_at(frames, 0)}, count_frames(frames)), file.last(frames.size())};
}

bool mp3_ends_early(std::span<const std::byte> file) {
    const std::string_view frames = frames_of(file);
    if (!begins_with_length_frame(frames)) return false;
    const std::size_t tag = Header{word_at(frames, 0)}.tag_offset();
    // Encoders differ on whether the length frame counts itself, so it is counted here.
    return (word_at(frames, tag + 4) & has_count) != 0 && count_frames(frames) < word_at(frames, tag + 8);
}

} // namespace weft::detail
