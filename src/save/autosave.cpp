#include <weft/save/autosave.hpp>

#include <weft/core/log.hpp>
#include <weft/ecs/detail/absent_resources.hpp>
#include <weft/ecs/world.hpp>
#include <weft/save/save_file.hpp>

#include <condition_variable>
#include <mutex>
#include <thread>

namespace weft {

struct Autosave::State {
    struct Capture {
        Snapshot snapshot;
        std::vector<const TypeInfo*> absent_resources;
    };

    std::filesystem::path path;
    float interval = 0;
    double elapsed = 0;

    std::mutex mutex;
    std::condition_variable idle;
    std::optional<Capture> waiting;
    bool working = false;
    Result<> status;
    std::jthread worker; ///< Last, so that it is joined while the rest is still there.

    Result<> write(const Capture& capture) const {
        try {
            World world;
            world.restore(capture.snapshot);
            for (const TypeInfo* type : capture.absent_resources) detail::remember_resource(world, *type);
            return save_world(world, path);
        } catch (const std::exception& error) {
            return Error(concat(path.string(), ": ", error.what()));
        }
    }

    void work() {
        std::unique_lock lock(mutex);
        while (waiting) {
            const Capture capture = *std::exchange(waiting, std::nullopt);
            lock.unlock();
            const Result<> written = write(capture);
            if (!written) log::error("autosave: ", written.error().what());
            lock.lock();
            status = written;
        }
        working = false;
        idle.notify_all();
    }
};

Autosave::Autosave(std::filesystem::path path, const AutosaveOptions& options) : state_(std::make_unique<State>()) {
    if (!(options.interval > 0)) throw Error(concat("an autosave's interval must be positive, not ", options.interval));
    state_->path = std::move(path);
    state_->interval = options.interval;
}

Autosave::Autosave(Autosave&& other) noexcept = default;
Autosave& Autosave::operator=(Autosave&& other) noexcept = default;
Autosave::~Autosave() = default;

void Autosave::update(const World& world, float seconds) {
    if (seconds > 0) state_->elapsed += static_cast<double>(seconds);
    if (state_->elapsed >= static_cast<double>(state_->interval)) save(world);
}

void Autosave::save(const World& world) {
    State& state = *state_;
    state.elapsed = 0;
    if (state.path.empty()) return;
    State::Capture capture{world.snapshot(), detail::absent_resources(world)};
    const std::scoped_lock lock(state.mutex);
    state.waiting = std::move(capture);
    if (state.working) return;
    state.worker = std::jthread([&state] { state.work(); });
    state.working = true;
}

bool Autosave::busy() const {
    const std::scoped_lock lock(state_->mutex);
    return state_->working;
}

Result<> Autosave::status() const {
    const std::scoped_lock lock(state_->mutex);
    return state_->status;
}

Result<> Autosave::wait() const {
    std::unique_lock lock(state_->mutex);
    state_->idle.wait(lock, [&] { return !state_->working; });
    return state_->status;
}

} // namespace weft
