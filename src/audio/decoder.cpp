#include "decoder.hpp"

#include "mp3_frames.hpp"

#include <weft/core/detail/git_lfs.hpp>
#include <weft/core/text.hpp>

#include <sndfile.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <mutex>

namespace weft::detail {
namespace {

struct Memory {
    MendedFile file;
    sf_count_t at = 0;

    [[nodiscard]] sf_count_t size() const { return std::ssize(file.head) + std::ssize(file.body); }
};

Memory& memory_of(void* user) {
    return *static_cast<Memory*>(user);
}

sf_count_t seek_memory(sf_count_t offset, int whence, void* user) {
    Memory& memory = memory_of(user);
    const sf_count_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? memory.at : memory.size();
    sf_count_t to = 0;
    if (__builtin_add_overflow(from, offset, &to) || to < 0) return -1;
    return memory.at = to;
}

sf_count_t read_memory(void* into, sf_count_t wanted, void* user) {
    Memory& memory = memory_of(user);
    sf_count_t done = 0;
    sf_count_t part_start = 0;
    for (const std::span<const std::byte> part : {std::span<const std::byte>(memory.file.head), memory.file.body}) {
        const sf_count_t offset = memory.at - part_start;
        const sf_count_t count = std::min(wanted - done, std::ssize(part) - offset);
        part_start += std::ssize(part);
        if (count <= 0) continue;
        std::copy_n(part.begin() + offset, count, static_cast<std::byte*>(into) + done);
        memory.at += count;
        done += count;
    }
    return done;
}

/// What a file that libsndfile refuses most likely is.
std::string explain_refusal(std::span<const std::byte> bytes, std::string_view cause) {
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    constexpr std::string_view cure = "; save it as WAV, Ogg, FLAC or MP3";
    if (text.empty()) return "the file is empty";
    if (is_git_lfs_pointer(text)) return "this is a Git LFS pointer, not the sound; run git lfs pull";
    if (text.size() > 8 && text.substr(4, 4) == "ftyp") return concat("MP4 and M4A files are not read", cure);
    if (text.starts_with("MThd")) return concat("MIDI files are not read", cure);
    if (text.starts_with("\x1a\x45\xdf\xa3")) return concat("WebM files are not read", cure);
    for (const auto& [mark, kind] : {std::pair{"RIFF", "WAV"}, {"OggS", "Ogg"}, {"fLaC", "FLAC"}, {"ID3", "MP3"}})
        if (text.starts_with(mark)) return concat("this ", kind, " file is damaged or cut short (", cause, ")");
    return "this is not a WAV, Ogg, FLAC or MP3 file";
}

/// Whether this is an Ogg file whose whole pages end before three packets do, which are Vorbis's headers.
bool ends_in_ogg_headers(std::span<const std::byte> bytes) {
    constexpr std::size_t page_header = 27;
    constexpr unsigned char packet_goes_on = 255;
    std::string_view rest(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    for (int packets = 0; packets < 3;) {
        if (rest.size() < page_header) return rest.starts_with("OggS") || rest.size() < bytes.size();
        if (!rest.starts_with("OggS")) return false;
        const std::size_t segments = static_cast<unsigned char>(rest[page_header - 1]);
        std::size_t size = page_header + segments;
        for (const char segment : rest.substr(page_header, segments)) {
            size += static_cast<unsigned char>(segment);
            packets += static_cast<unsigned char>(segment) != packet_goes_on ? 1 : 0;
        }
        if (size > rest.size()) return true;
        rest.remove_prefix(size);
    }
    return false;
}

std::uint64_t most_frames(int rate) {
    return longest_hours * 3600 * static_cast<std::uint64_t>(rate);
}

Error too_long(std::string_view name) {
    return Error(concat(name, ": the sound is longer than ", longest_hours, " hours, which is the limit"));
}

} // namespace

struct SoundDecoder::File {
    Memory memory;
    std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> handle{nullptr, sf_close};
    SoundFormat format;
    bool exact = false;
};

SoundDecoder::SoundDecoder(std::unique_ptr<File> file) : file_(std::move(file)) {}
SoundDecoder::SoundDecoder(SoundDecoder&& other) noexcept = default;
SoundDecoder& SoundDecoder::operator=(SoundDecoder&& other) noexcept = default;
SoundDecoder::~SoundDecoder() = default;

Result<SoundDecoder> SoundDecoder::open(std::span<const std::byte> bytes, std::string_view name) {
    // libsndfile 1.2 leaks when it refuses these.
    if (ends_in_ogg_headers(bytes)) return Error(concat(name, ": ", explain_refusal(bytes, "it ends in its headers")));

    auto file = std::make_unique<File>();
    file->memory.file = mend_mp3(bytes);
    SF_VIRTUAL_IO io{.get_filelen = [](void* user) { return memory_of(user).size(); },
                     .seek = seek_memory,
                     .read = read_memory,
                     .write = nullptr,
                     .tell = [](void* user) { return memory_of(user).at; }};
    SF_INFO info{};
    {
        // libsndfile keeps the outcome of an open in a global.
        static std::mutex opening;
        const std::scoped_lock lock(opening);
        file->handle.reset(sf_open_virtual(&io, SFM_READ, &info, &file->memory));
        if (!file->handle) return Error(concat(name, ": ", explain_refusal(bytes, sf_strerror(nullptr))));
    }

    if (info.channels > 2)
        return Error(concat(name, ": the sound has ", info.channels, " channels; save it as mono or stereo"));
    if (info.samplerate < lowest_rate || info.samplerate > highest_rate)
        return Error(concat(name, ": the rate is ", info.samplerate, " Hz, but must be from ", lowest_rate, " to ",
                            highest_rate));
    const bool stated = info.frames > 0 && info.frames != SF_COUNT_MAX;
    file->format = {info.samplerate, static_cast<std::size_t>(info.channels),
                    stated ? static_cast<std::uint64_t>(info.frames) : 0};
    if (file->format.frames > most_frames(info.samplerate)) return too_long(name);

    const int coding = info.format & SF_FORMAT_SUBMASK;
    const bool plain = coding >= SF_FORMAT_PCM_S8 && coding <= SF_FORMAT_DOUBLE;
    file->exact = stated && plain && info.seekable != 0;
    return SoundDecoder(std::move(file));
}

const SoundFormat& SoundDecoder::format() const {
    return file_->format;
}

bool SoundDecoder::exact() const {
    return file_->exact;
}

std::optional<LoopPoints> SoundDecoder::sampler_loop() const {
    SF_INSTRUMENT instrument{};
    if (sf_command(file_->handle.get(), SFC_GET_INSTRUMENT, &instrument, sizeof instrument) != SF_TRUE) return {};
    if (instrument.loop_count < 1 || instrument.loops[0].mode != SF_LOOP_FORWARD) return {};
    return LoopPoints{instrument.loops[0].start, instrument.loops[0].end};
}

std::size_t SoundDecoder::read(std::span<float> samples) {
    const std::size_t channels = file_->format.channels;
    const auto wanted = static_cast<sf_count_t>(samples.size() / channels);
    const auto frames =
        static_cast<std::size_t>(std::max<sf_count_t>(sf_readf_float(file_->handle.get(), samples.data(), wanted), 0));
    // One wild sample in a file of floats would silence the whole mix for good, through the limiter.
    for (float& sample : samples.first(frames * channels))
        sample = std::isfinite(sample) ? std::clamp(sample, -max_volume, max_volume) : 0;
    return frames;
}

std::uint64_t SoundDecoder::skip(std::uint64_t frames) {
    std::array<float, 4096> unheard{};
    const std::size_t channels = file_->format.channels;
    std::uint64_t skipped = 0;
    while (skipped < frames) {
        const std::size_t wanted = std::min<std::uint64_t>(frames - skipped, unheard.size() / channels);
        const std::size_t got = read(std::span(unheard).first(wanted * channels));
        skipped += got;
        if (got < wanted) break;
    }
    return skipped;
}

bool SoundDecoder::seek(std::uint64_t frame) {
    return sf_seek(file_->handle.get(), static_cast<sf_count_t>(frame), SEEK_SET) >= 0;
}

Result<SoundFormat> SoundDecoder::measure(std::string_view name) {
    SoundFormat format = file_->format;
    if (format.frames == 0) format.frames = skip(most_frames(format.rate) + 1);
    if (format.frames == 0) return Error(concat(name, ": the file holds no samples"));
    if (format.frames > most_frames(format.rate)) return too_long(name);
    return format;
}

} // namespace weft::detail
