#pragma once

// Sound files to play, and ways to judge the samples that come out.

#include <support/scratch_folder.hpp>

#include <weft/assets/assets.hpp>
#include <weft/audio.hpp>
#include <weft/core/log.hpp>

#include <gmock/gmock.h>
#include <sndfile.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numbers>

namespace listening {

inline constexpr int rate = weft::loopback_rate;
inline constexpr int float_wav = SF_FORMAT_WAV | SF_FORMAT_FLOAT;
inline constexpr int flac = SF_FORMAT_FLAC | SF_FORMAT_PCM_16;
inline constexpr int vorbis = SF_FORMAT_OGG | SF_FORMAT_VORBIS;
inline constexpr int mp3 = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III;
inline constexpr weft::AudioOptions unlimited{.output = weft::AudioOutput::Loopback, .limiter = false};

using Samples = std::vector<float>;

inline std::size_t frames_in(double seconds, int per_second = rate) {
    return static_cast<std::size_t>(std::lround(seconds * per_second));
}

inline Samples tone(double hertz, double seconds, int per_second = rate) {
    Samples samples(frames_in(seconds, per_second));
    for (std::size_t at = 0; at < samples.size(); ++at)
        samples[at] = static_cast<float>(0.5 * std::sin(2 * std::numbers::pi * hertz * double(at) / per_second));
    return samples;
}

/// It never repeats, so a sample out of place shows.
inline Samples noise(std::size_t frames) {
    Samples samples(frames);
    std::uint32_t state = 1;
    for (float& sample : samples) sample = float((state = state * 1664525 + 1013904223) >> 16) / 131072 - 0.25F;
    return samples;
}

struct FileOptions {
    int format = float_wav;
    int channels = 2;
    int rate = listening::rate;
    std::optional<weft::LoopPoints> sampler_loop;
    std::string comment;
};

/// Every channel is the same.
inline void write_sound(const std::filesystem::path& path, const Samples& samples, const FileOptions& options = {}) {
    SF_INFO info{.samplerate = options.rate, .channels = options.channels, .format = options.format};
    SNDFILE* file = sf_open(path.c_str(), SFM_WRITE, &info);
    ASSERT_NE(file, nullptr) << sf_strerror(nullptr);
    if (options.sampler_loop) {
        SF_INSTRUMENT instrument{.loop_count = 1};
        instrument.loops[0] = {SF_LOOP_FORWARD, unsigned(options.sampler_loop->start),
                               unsigned(options.sampler_loop->end), 0};
        sf_command(file, SFC_SET_INSTRUMENT, &instrument, sizeof instrument);
    }
    if (!options.comment.empty()) sf_set_string(file, SF_STR_COMMENT, options.comment.c_str());
    const auto channels = std::size_t(options.channels);
    Samples spread(samples.size() * channels);
    for (std::size_t at = 0; at < spread.size(); ++at) spread[at] = samples[at / channels];
    for (std::size_t at = 0; at < samples.size(); at += 4096)
        sf_writef_float(file, &spread[at * channels], sf_count_t(std::min<std::size_t>(4096, samples.size() - at)));
    sf_close(file);
}

/// The first channel, read straight through.
inline Samples read_sound(const std::filesystem::path& path) {
    SF_INFO info{};
    SNDFILE* file = sf_open(path.c_str(), SFM_READ, &info);
    if (file == nullptr) return {};
    Samples all(std::size_t(info.frames * info.channels));
    Samples first(std::size_t(sf_readf_float(file, all.data(), info.frames)));
    sf_close(file);
    for (std::size_t at = 0; at < first.size(); ++at) first[at] = all[at * std::size_t(info.channels)];
    return first;
}

struct Recording {
    Samples left;
    Samples right;

    Recording& add(weft::Audio& audio, double seconds) {
        Samples both(2 * frames_in(seconds));
        audio.render(both);
        for (std::size_t at = 0; at < both.size(); at += 2) {
            left.push_back(both[at]);
            right.push_back(both[at + 1]);
        }
        return *this;
    }
};

inline Recording record(weft::Audio& audio, double seconds) {
    return Recording().add(audio, seconds);
}

inline Samples between(const Samples& samples, double from, double to) {
    return {samples.begin() + long(frames_in(from)), samples.begin() + long(std::min(frames_in(to), samples.size()))};
}

inline float peak(const Samples& samples) {
    float most = 0;
    for (const float sample : samples) most = std::max(most, std::abs(sample));
    return most;
}

/// A click is a large one.
inline float largest_step(const Samples& samples) {
    float most = 0;
    for (std::size_t at = 1; at < samples.size(); ++at) most = std::max(most, std::abs(samples[at] - samples[at - 1]));
    return most;
}

/// The amplitude at one frequency.
inline double level_at(const Samples& samples, double hertz) {
    double real = 0;
    double imaginary = 0;
    for (std::size_t at = 0; at < samples.size(); ++at) {
        const double phase = 2 * std::numbers::pi * hertz * double(at) / rate;
        real += samples[at] * std::cos(phase);
        imaginary += samples[at] * std::sin(phase);
    }
    return 2 * std::hypot(real, imaginary) / double(samples.size());
}

/// How long it is not silent for, in all.
inline double seconds_heard(const Samples& samples) {
    return double(std::ranges::count_if(samples, [](float sample) { return std::abs(sample) > 1e-4F; })) / rate;
}

class Listening : public testing::Test, public weft::log::Sink {
public:
    ~Listening() override { weft::log::set_sink(replaced_); }

    void write(weft::log::Level level, std::string_view message) override {
        const std::scoped_lock lock(mutex_);
        if (level >= weft::log::Level::Warning) warnings_.emplace_back(message);
    }

    std::vector<std::string> warnings() {
        const std::scoped_lock lock(mutex_);
        return warnings_;
    }

    weft::AssetId put(const std::string& name, const Samples& samples, const FileOptions& options = {}) const {
        write_sound(folder / name, samples, options);
        return name;
    }

    /// A steady level, in which any gain can be read off and any click is plain.
    [[nodiscard]] weft::AssetId steady(double seconds, float level = 0.5F) const {
        return put(weft::concat("steady", seconds, '_', level, ".wav"), Samples(frames_in(seconds), level));
    }

    support::ScratchFolder folder;

private:
    std::mutex mutex_;
    std::vector<std::string> warnings_;
    weft::log::Sink* replaced_ = weft::log::set_sink(this);
};

/// The most that a level of 0.5 may move in a sample. Cut off, it would move by all of it.
inline constexpr float no_click = 0.003F;

} // namespace listening
