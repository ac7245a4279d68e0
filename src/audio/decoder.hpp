#pragma once

#include <weft/audio/sound_options.hpp>
#include <weft/core/result.hpp>

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>

namespace weft::detail {

inline constexpr int lowest_rate = 1000;
inline constexpr int highest_rate = 768'000;
inline constexpr std::uint64_t longest_hours = 6;

struct SoundFormat {
    int rate = 0;
    std::size_t channels = 0;
    std::uint64_t frames = 0;

    [[nodiscard]] double seconds() const { return static_cast<double>(frames) / rate; }
};

/// Reads the samples of a file that is in memory.
class SoundDecoder {
public:
    /// `bytes` must outlive it. Fails for what is not sound, or is beyond the limits above.
    static Result<SoundDecoder> open(std::span<const std::byte> bytes, std::string_view name);

    SoundDecoder(SoundDecoder&& other) noexcept;
    SoundDecoder& operator=(SoundDecoder&& other) noexcept;
    ~SoundDecoder();

    /// Its `frames` are 0 if the file does not say.
    [[nodiscard]] const SoundFormat& format() const;
    /// The format with a length in any case, for which it may have to read to the end.
    [[nodiscard]] Result<SoundFormat> measure(std::string_view name);
    /// Whether the file states its exact length, and `seek` lands on the very frame. Ogg and MP3 promise neither.
    [[nodiscard]] bool exact() const;
    /// The first forward loop of a WAV or AIFF file.
    [[nodiscard]] std::optional<LoopPoints> sampler_loop() const;

    /// Fills `samples` with whole frames, and returns how many: fewer only at the end.
    std::size_t read(std::span<float> samples);
    /// Reads past so many frames, and returns how many there were.
    std::uint64_t skip(std::uint64_t frames);
    [[nodiscard]] bool seek(std::uint64_t frame);

private:
    struct File;
    explicit SoundDecoder(std::unique_ptr<File> file);

    std::unique_ptr<File> file_;
};

} // namespace weft::detail
