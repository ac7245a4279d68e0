#pragma once

#include "placement.hpp"
#include "playhead.hpp"

#include <weft/audio/audio_options.hpp>

#include <AL/al.h>
#include <AL/alc.h>

#include <array>

namespace weft::detail {

/// An OpenAL source with a short queue of buffers, through which any sound is fed. Its `Output` must be current.
class Channel {
public:
    enum class Flow : std::uint8_t { Fine, Starved, Ended };

    /// Tops the queue up, and plays or pauses. `scratch` keeps its memory.
    Flow feed(Playhead& playhead, bool looping, bool paused, std::vector<float>& scratch);
    void aim(float gain, float pitch, const std::optional<Vec3>& direction) const;

private:
    friend class Output;
    static constexpr std::size_t buffer_count = 5;

    ALuint source_ = 0;
    std::array<ALuint, buffer_count> buffers_{};
    std::size_t oldest_ = 0;
    std::size_t queued_ = 0;
    bool drained_ = false;
};

/// An OpenAL device with its context and channels.
class Output {
public:
    /// Makes the output this thread's for a while. The process's current context is never touched.
    class [[nodiscard]] Current {
    public:
        explicit Current(const Output& output);
        Current(const Current&) = delete;
        Current& operator=(const Current&) = delete;
        ~Current();

    private:
        ALCcontext* replaced_;
    };

    static Result<std::unique_ptr<Output>> open(const AudioOptions& options, std::size_t channels);
    Output() = default;
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;
    ~Output();

    /// Null if all are in use.
    [[nodiscard]] Channel* take_channel();
    /// Cuts its sound off at once.
    void give_back(Channel& channel);

    /// Nanoseconds of sound that have been mixed.
    [[nodiscard]] std::int64_t clock() const;
    [[nodiscard]] bool connected() const;
    void render(std::span<float> stereo);

private:
    void make_channels(std::size_t count);

    ALCdevice* device_ = nullptr;
    ALCcontext* context_ = nullptr;
    std::vector<Channel> channels_;
    std::vector<Channel*> free_;
};

} // namespace weft::detail
