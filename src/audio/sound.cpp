#include "sound.hpp"

#include "cut_files.hpp"

#include <weft/core/log.hpp>

#include <algorithm>
#include <charconv>

namespace weft::detail {
namespace {

char upper(char letter) {
    return letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
}

/// libsndfile shows only the tags that it knows, so this looks for the comment itself: its length, then KEY=value.
std::optional<std::uint64_t> number_in_comment(std::string_view head, std::string_view key) {
    const auto found = std::ranges::search(head, key, {}, upper);
    const auto at = static_cast<std::size_t>(found.begin() - head.begin());
    if (found.empty() || at < 4) return {};
    const std::string_view length = head.substr(at - 4, 4);
    if (length.substr(1) != std::string_view("\0\0\0", 3)) return {};
    const std::string_view comment = head.substr(at, static_cast<unsigned char>(length[0]));
    if (comment.size() <= key.size()) return {};

    std::uint64_t number = 0;
    const char* end = comment.data() + comment.size();
    const auto [stop, fault] = std::from_chars(comment.data() + key.size(), end, number);
    if (fault != std::errc() || stop != end) return {};
    return number;
}

std::optional<LoopPoints> loop_in_comments(std::span<const std::byte> bytes) {
    constexpr std::size_t searched = 1U << 20U;
    const std::string_view head(reinterpret_cast<const char*>(bytes.data()), std::min(bytes.size(), searched));
    if (!head.starts_with("OggS") && !head.starts_with("fLaC")) return {};
    const std::optional<std::uint64_t> start = number_in_comment(head, "LOOPSTART=");
    if (!start) return {};
    if (const auto length = number_in_comment(head, "LOOPLENGTH="); length && *length > 0)
        return LoopPoints{*start, *start + *length};
    return LoopPoints{*start, number_in_comment(head, "LOOPEND=").value_or(0)};
}

Error cut_short(const Sound& sound) {
    return Error(concat(sound.name, ": the file is damaged or cut short: it does not hold the ", sound.format.frames,
                        " frames that it states"));
}

Result<> decode_whole(SoundDecoder& decoder, Sound& sound) {
    sound.samples.resize(sound.format.frames * sound.format.channels);
    const std::size_t frames = decoder.read(sound.samples);
    if (frames == 0 || (frames < sound.format.frames && decoder.exact())) return cut_short(sound);
    sound.format.frames = frames;
    sound.samples.resize(frames * sound.format.channels);
    return {};
}

Result<> keep_to_stream(SoundDecoder& decoder, std::span<const std::byte> bytes, Sound& sound) {
    const bool whole = (!decoder.exact() || decoder.seek(sound.format.frames - 1)) && decoder.skip(1) == 1;
    if (!whole) return cut_short(sound);
    sound.encoded.assign(bytes.begin(), bytes.end());
    return {};
}

} // namespace

Result<LoopPoints> SoundOutline::fit(LoopPoints wanted) const {
    if (wanted.end == 0) wanted.end = format.frames;
    if (wanted.start < wanted.end && wanted.end <= format.frames) return wanted;
    return Error(concat(name, ": a loop from frame ", wanted.start, " to ", wanted.end, " does not fit its ",
                        format.frames, " frames, so all of it loops"));
}

Result<SoundOutline> outline_sound(std::span<const std::byte> bytes, std::string_view name) {
    Result<SoundDecoder> decoder = SoundDecoder::open(bytes, name);
    if (!decoder) return decoder.error();
    const Result<SoundFormat> format = decoder->measure(name);
    if (!format) return format.error();
    SoundOutline outline{.name = std::string(name), .format = *format};

    std::optional<LoopPoints> named = decoder->sampler_loop();
    if (!named) named = loop_in_comments(bytes);
    // Many editors count the end of a whole-file loop one too far.
    if (named && named->end == format->frames + 1) named->end = 0;
    const Result<LoopPoints> loop = outline.fit(named.value_or(LoopPoints{}));
    if (!loop) log::warning(loop.error().what());
    outline.loop = loop ? *loop : LoopPoints{0, format->frames};
    return outline;
}

Result<Sound> decode_sound(std::span<const std::byte> bytes, std::string_view name) {
    Result<SoundOutline> outline = outline_sound(bytes, name);
    if (!outline) return outline.error();
    Result<SoundDecoder> decoder = SoundDecoder::open(bytes, name);
    if (!decoder) return decoder.error();

    Sound sound{*std::move(outline)};
    const bool streamed = sound.format.seconds() > longest_unstreamed_seconds;
    const Result<> kept = streamed ? keep_to_stream(*decoder, bytes, sound) : decode_whole(*decoder, sound);
    if (!kept) return kept.error();
    if (ends_early(bytes)) log::warning(name, ": the file is cut short; playing what there is of it");
    // An MP3 file may hold less than it states.
    if (sound.loop.start >= sound.format.frames) sound.loop.start = 0;
    sound.loop.end = std::min(sound.loop.end, sound.format.frames);
    return sound;
}

} // namespace weft::detail
