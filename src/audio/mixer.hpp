#pragma once

#include "mix.hpp"

#include <atomic>
#include <mutex>
#include <thread>

namespace weft::detail {

/// Steps a `Mix` into its output: for a device on a thread of its own, and for the loopback within `render`.
class Mixer {
public:
    /// The mix, locked for as long as this lives.
    class [[nodiscard]] Locked {
    public:
        Locked(std::mutex& mutex, Mix& mix) : lock_(mutex), mix_(&mix) {}
        Mix* operator->() const { return mix_; }
        Mix& operator*() const { return *mix_; }

    private:
        std::scoped_lock<std::mutex> lock_;
        Mix* mix_;
    };

    Mixer(Assets assets, const AudioOptions& options);
    Mixer(const Mixer&) = delete;
    Mixer& operator=(const Mixer&) = delete;
    ~Mixer();

    Locked lock() { return {mutex_, mix_}; }

    /// Whether it is known that nothing will ever be heard.
    [[nodiscard]] bool silent() const { return silent_; }
    /// Starts to open the device. With no output it loads nothing, and the result has `Failed`.
    [[nodiscard]] Live<Sound> load_to_play(AssetId sound);
    [[nodiscard]] Live<Sound> load(AssetId sound) const;

    void render(std::span<float> samples);

private:
    /// 3.3 ms, and a whole number of them makes a tick at the usual rates.
    static constexpr std::size_t block_frames = 160;

    void serve();
    void fall_silent(std::string_view cause);

    Assets assets_;
    AudioOptions options_;
    std::atomic<bool> silent_;

    std::mutex mutex_;
    std::unique_ptr<Output> loopback_;
    Mix mix_;

    std::thread server_;
    bool closing_ = false;

    std::array<float, 2 * block_frames> block_{};
    std::size_t block_left_ = 0;
};

} // namespace weft::detail
