#include "output.hpp"

#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>
#include <dlfcn.h>

#include <cstdarg>
#include <cstdlib>

namespace weft::detail {
namespace {

constexpr std::size_t buffers_a_second = 10;
// Spreads the decoding at a stream's start over a few steps.
constexpr int most_fills_at_once = 2;

// With no sound card, OpenAL and ALSA print ten lines that say less than our one. OpenAL has only this switch, which
// is thrown before there are threads to race with. Whoever wants its log sets the variable.
[[gnu::constructor]] void quieten_openal() {
    setenv("ALSOFT_LOGLEVEL", "0", 0);
}

/// For the calling thread only, and only if OpenAL has loaded ALSA.
void quieten_alsa() {
    using Handler = void (*)(const char*, int, const char*, int, const char*, va_list);
    void* alsa = dlopen("libasound.so.2", RTLD_LAZY | RTLD_NOLOAD);
    if (alsa == nullptr) return;
    if (const auto set_handler = reinterpret_cast<Handler (*)(Handler)>(dlsym(alsa, "snd_lib_error_set_local")))
        set_handler([](const char*, int, const char*, int, const char*, va_list) {});
    dlclose(alsa);
}

ALCdevice* open_default_device() {
    // Any loopback device makes OpenAL load its back ends, without yet trying one.
    if (ALCdevice* unused = alcLoopbackOpenDeviceSOFT(nullptr)) alcCloseDevice(unused);
    quieten_alsa();
    return alcOpenDevice(nullptr);
}

/// The default one is linear, which dulls a file of another rate and folds its highs down.
ALint sinc_resampler() {
    for (ALint index = 0; index < alGetInteger(AL_NUM_RESAMPLERS_SOFT); ++index)
        if (std::string_view(alGetStringiSOFT(AL_RESAMPLER_NAME_SOFT, index)).ends_with("Sinc")) return index;
    return alGetInteger(AL_DEFAULT_RESAMPLER_SOFT);
}

ALint property(ALuint source, ALenum name) {
    ALint value = 0;
    alGetSourcei(source, name, &value);
    return value;
}

} // namespace

Channel::Flow Channel::feed(Playhead& playhead, bool looping, bool paused, std::vector<float>& scratch) {
    // Read first: once a source has stopped, every buffer counts as played, those queued later too.
    const ALint state = property(source_, AL_SOURCE_STATE);
    for (ALint played = property(source_, AL_BUFFERS_PROCESSED); played > 0; --played) {
        ALuint buffer = 0;
        alSourceUnqueueBuffers(source_, 1, &buffer);
        oldest_ = (oldest_ + 1) % buffer_count;
        --queued_;
    }

    const SoundFormat& format = playhead.format();
    const std::size_t wanted = static_cast<std::size_t>(format.rate) / buffers_a_second;
    scratch.resize(std::max(scratch.size(), wanted * format.channels));
    if (looping) drained_ = false;
    for (int fill = 0; fill < most_fills_at_once && queued_ < buffer_count && !drained_; ++fill) {
        const std::size_t frames = playhead.read(std::span(scratch).first(wanted * format.channels), looping);
        drained_ = frames < wanted;
        if (frames == 0) break;
        const ALuint buffer = buffers_[(oldest_ + queued_++) % buffer_count];
        alBufferData(buffer, format.channels == 1 ? AL_FORMAT_MONO_FLOAT32 : AL_FORMAT_STEREO_FLOAT32, scratch.data(),
                     static_cast<ALsizei>(frames * format.channels * sizeof(float)), format.rate);
        alSourceQueueBuffers(source_, 1, &buffer);
    }

    if (queued_ == 0) return Flow::Ended;
    if (paused && state == AL_PLAYING) alSourcePause(source_);
    if (paused && state == AL_STOPPED) alSourceRewind(source_);
    if (!paused && state != AL_PLAYING) alSourcePlay(source_);
    return state == AL_STOPPED ? Flow::Starved : Flow::Fine;
}

void Channel::aim(float gain, float pitch, const std::optional<Vec3>& direction) const {
    alSourcef(source_, AL_GAIN, gain);
    alSourcef(source_, AL_PITCH, pitch);
    alSourcei(source_, AL_SOURCE_SPATIALIZE_SOFT, direction ? AL_TRUE : AL_AUTO_SOFT);
    alSourcei(source_, AL_DIRECT_CHANNELS_SOFT, direction ? AL_FALSE : AL_TRUE);
    const Vec3 from = direction.value_or(Vec3{0, 0, -1});
    alSource3f(source_, AL_POSITION, from.x, from.y, from.z);
}

Output::Current::Current(const Output& output) : replaced_(alcGetThreadContext()) {
    alcSetThreadContext(output.context_);
}

Output::Current::~Current() {
    alcSetThreadContext(replaced_);
}

Result<std::unique_ptr<Output>> Output::open(const AudioOptions& options, std::size_t channels) {
    const bool loopback = options.output == AudioOutput::Loopback;
    auto output = std::make_unique<Output>();
    output->device_ = loopback ? alcLoopbackOpenDeviceSOFT(nullptr) : open_default_device();
    if (output->device_ == nullptr) return Error("no sound device could be opened");

    std::vector<ALCint> attributes;
    const auto ask = [&](ALCint name, ALCint value) { attributes.insert(attributes.end(), {name, value}); };
    ask(ALC_MONO_SOURCES, static_cast<ALCint>(channels));
    ask(ALC_OUTPUT_LIMITER_SOFT, options.limiter ? ALC_TRUE : ALC_FALSE);
    // It would colour 2D sounds, and only for some players.
    ask(ALC_HRTF_SOFT, ALC_FALSE);
    if (loopback) {
        ask(ALC_FREQUENCY, loopback_rate);
        ask(ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT);
        ask(ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT);
    }
    attributes.push_back(0);
    output->context_ = alcCreateContext(output->device_, attributes.data());
    if (output->context_ == nullptr) return Error("the sound device could not be started");

    output->make_channels(channels);
    if (output->channels_.empty()) return Error("the sound device has no voices");
    return output;
}

void Output::make_channels(std::size_t count) {
    const Current current(*this);
    alDistanceModel(AL_NONE);
    const ALint resampler = sinc_resampler();
    for (std::size_t index = 0; index < count; ++index) {
        Channel channel;
        alGenSources(1, &channel.source_);
        // The player's own settings for OpenAL may allow fewer.
        if (channel.source_ == 0) break;
        alGenBuffers(Channel::buffer_count, channel.buffers_.data());
        alSourcei(channel.source_, AL_SOURCE_RELATIVE, AL_TRUE);
        alSourcei(channel.source_, AL_SOURCE_RESAMPLER_SOFT, resampler);
        alSourcef(channel.source_, AL_MAX_GAIN, max_volume);
        channels_.push_back(channel);
    }
    for (Channel& channel : channels_) free_.push_back(&channel);
}

Output::~Output() {
    if (context_ != nullptr) {
        {
            const Current current(*this);
            for (Channel& channel : channels_) {
                alDeleteSources(1, &channel.source_);
                alDeleteBuffers(Channel::buffer_count, channel.buffers_.data());
            }
        }
        alcDestroyContext(context_);
    }
    if (device_ != nullptr) alcCloseDevice(device_);
}

Channel* Output::take_channel() {
    if (free_.empty()) return nullptr;
    Channel* channel = free_.back();
    free_.pop_back();
    return channel;
}

void Output::give_back(Channel& channel) {
    alSourceRewind(channel.source_);
    alSourcei(channel.source_, AL_BUFFER, 0);
    channel.queued_ = 0;
    channel.drained_ = false;
    free_.push_back(&channel);
}

std::int64_t Output::clock() const {
    ALCint64SOFT nanoseconds = 0;
    alcGetInteger64vSOFT(device_, ALC_DEVICE_CLOCK_SOFT, 1, &nanoseconds);
    return nanoseconds;
}

bool Output::connected() const {
    ALCint answer = ALC_TRUE;
    alcGetIntegerv(device_, ALC_CONNECTED, 1, &answer);
    return answer == ALC_TRUE;
}

void Output::render(std::span<float> stereo) {
    alcRenderSamplesSOFT(device_, stereo.data(), static_cast<ALCsizei>(stereo.size() / 2));
}

} // namespace weft::detail
