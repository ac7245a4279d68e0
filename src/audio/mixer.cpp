#include "mixer.hpp"

#include <weft/core/log.hpp>

#include <algorithm>

namespace weft::detail {
namespace {

constexpr std::chrono::milliseconds step_interval(5);
// Enough for the last sounds to fade, should the device be slow. One that has hung is not waited for.
constexpr int most_closing_steps = 40;

std::size_t voice_limit(const AudioOptions& options) {
    if (options.voices < 1 || options.voices > max_voices)
        throw Error(concat("AudioOptions::voices is ", options.voices, ", but must be from 1 to ", max_voices));
    return static_cast<std::size_t>(options.voices);
}

} // namespace

Mixer::Mixer(Assets assets, const AudioOptions& options)
    : assets_(std::move(assets)), options_(options), silent_(options.output == AudioOutput::None),
      mix_(voice_limit(options)) {
    if (options.output == AudioOutput::Loopback) loopback_ = Output::open(options, mix_.channels_needed()).value();
}

Mixer::~Mixer() {
    if (!server_.joinable()) return;
    {
        const std::scoped_lock guard(mutex_);
        closing_ = true;
    }
    server_.join();
}

Live<Sound> Mixer::load(AssetId sound) const {
    return load_live<Sound>(assets_, sound, decode_sound, "playing nothing");
}

Live<Sound> Mixer::load_to_play(AssetId sound) {
    if (silent_ || !sound) return {};
    if (options_.output == AudioOutput::Device && !server_.joinable()) server_ = std::thread([this] { serve(); });
    return load(sound);
}

void Mixer::fall_silent(std::string_view cause) {
    log::warning(cause, ", so the game is silent");
    const std::scoped_lock guard(mutex_);
    silent_ = true;
    mix_.clear();
}

void Mixer::serve() {
    // A sound server can take a long while to answer, so this is not done in a frame or under the lock.
    const Result<std::unique_ptr<Output>> opened = Output::open(options_, mix_.channels_needed());
    if (!opened) return fall_silent(opened.error().what());
    Output& output = **opened;

    for (int closing_steps = 0; output.connected(); std::this_thread::sleep_for(step_interval)) {
        const std::scoped_lock guard(mutex_);
        if (closing_) mix_.stop(Bus::Master, 0);
        mix_.step(output);
        if (closing_ && (mix_.empty() || ++closing_steps == most_closing_steps)) return;
    }
    fall_silent("the sound device has gone");
}

void Mixer::render(std::span<float> samples) {
    if (options_.output != AudioOutput::Loopback)
        throw Error("Audio::render needs AudioOptions::output to be AudioOutput::Loopback");
    if (samples.size() % 2 != 0)
        throw Error(concat("Audio::render was given room for ", samples.size(), " samples, but they come in pairs"));

    const std::scoped_lock guard(mutex_);
    while (!samples.empty()) {
        if (block_left_ == 0) {
            mix_.step(*loopback_);
            loopback_->render(block_);
            block_left_ = block_.size();
        }
        const std::size_t count = std::min(block_left_, samples.size());
        std::ranges::copy(std::span(block_).last(block_left_).first(count), samples.begin());
        block_left_ -= count;
        samples = samples.subspan(count);
    }
}

} // namespace weft::detail
