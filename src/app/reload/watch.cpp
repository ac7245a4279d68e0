// The program that hosts a game and swaps its builds. Each build's `main` runs on a fiber. A swap goes like this:
//
//  1. Between two frames, the old app saves its world and offers it, which suspends its `main`.
//  2. The new `main` sets the game up as ever. Its `App::run` loads the world, and rehearses a tick and a frame.
//  3. If anything fails, the new `main` ends, and the old plays on. Otherwise the new app takes the window and waits.
//  4. The old `App::run` returns, its `main` ends, and its library is unloaded. The new app plays on.

#include <weft/app/detail/watch.hpp>

#include "../host.hpp"
#include "../stop_signals.hpp"
#include "builder.hpp"
#include "fiber.hpp"

#include <memory>
#include <thread>

namespace weft::detail {
namespace {

/// One build of the game, from its loading to its unloading.
class Guest {
public:
    Guest(GameLibrary library, std::span<char*> arguments)
        : library_(std::move(library)), words_(arguments.begin(), arguments.end()), fiber_([this] { run_main(); }) {}

    /// Returns when it suspends or ends.
    void resume() {
        // Builds do not end in the reverse of the order that they began in, so each has the log's sink to itself.
        log::Sink* hosts_sink = log::set_sink(sink_);
        library_.select_types();
        fiber_.resume();
        sink_ = log::set_sink(hosts_sink);
    }
    void suspend() { fiber_.suspend(); }
    [[nodiscard]] bool finished() const { return fiber_.finished(); }
    [[nodiscard]] Hash hash() const { return library_.hash(); }

    int exit_code = 1;
    std::optional<std::string> failure; ///< What its `main` threw, or why its app refused.
    bool dismissed = false;

private:
    void run_main() {
        // Its own copy, since a `main` may change its arguments.
        std::vector<char*> arguments;
        arguments.reserve(words_.size() + 1);
        for (std::string& word : words_) arguments.push_back(word.data());
        arguments.push_back(nullptr);
        try {
            exit_code = library_.run(static_cast<int>(words_.size()), arguments.data());
        } catch (const std::exception& error) {
            if (!failure) failure = error.what();
        }
    }

    GameLibrary library_;
    std::vector<std::string> words_;
    log::Sink* sink_ = nullptr;
    Fiber fiber_;
};

class Watcher final : public Host {
public:
    Watcher(const WatchSetup& setup, std::span<char*> arguments) : builder_(setup), arguments_(arguments) {
        current_host() = this;
    }
    ~Watcher() override { current_host() = nullptr; }

    int run() {
        while (!poll()) {
            if (interrupted()) return 1;
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
        playing_ = std::make_unique<Guest>(*std::exchange(waiting_, std::nullopt), arguments_);
        for (resume(*playing_); !playing_->finished(); resume(*playing_)) try_new_build();
        if (playing_->failure) log::error(*playing_->failure);
        return playing_->exit_code;
    }

    bool poll() override {
        if (outcome_) announce(*std::exchange(outcome_, std::nullopt));
        BuildNews news = builder_.poll();
        if (std::holds_alternative<BuildBegan>(news)) {
            if (playing_) notice_ = {"Building...", log::Level::Info, true};
        } else if (const auto* failed = std::get_if<BuildFailed>(&news)) {
            announce(refusal(failed->why));
        } else if (std::holds_alternative<EngineChanged>(news)) {
            // With no world to lose, this program can do the restarting.
            if (!playing_) execv("/proc/self/exe", arguments_.data());
            announce(refusal("the engine itself has changed, so a restart is needed"));
        } else if (auto* library = std::get_if<GameLibrary>(&news)) {
            if (playing_ && library->hash() == playing_->hash())
                announce({"The code is unchanged"});
            else
                waiting_ = std::move(*library);
        }
        return waiting_.has_value();
    }

    bool offer(Bequest& bequest) override {
        Guest& caller = *active_;
        bequest_ = &bequest;
        caller.suspend();
        return caller.dismissed;
    }

    std::optional<ReloadNotice> take_notice() override { return std::exchange(notice_, std::nullopt); }
    [[nodiscard]] bool interrupted() const override { return signals_.arrived(); }
    Bequest* bequest() override { return active_->dismissed ? nullptr : bequest_; }
    [[nodiscard]] bool dismissed() const override { return active_->dismissed; }

    void accept(std::string losses) override {
        if (losses.empty())
            outcome_ = {"Reloaded"};
        else
            outcome_ = {concat("Reloaded, but some data had no place:\n", losses), log::Level::Warning, true};
        active_->suspend();
    }

    void refuse(std::string why) override {
        if (active_ == playing_.get()) {
            waiting_.reset();
            outcome_ = refusal(why);
        } else {
            active_->failure = std::move(why);
            active_->dismissed = true;
        }
    }

private:
    void resume(Guest& guest) {
        active_ = &guest;
        guest.resume();
    }

    void try_new_build() {
        auto next = std::make_unique<Guest>(*std::exchange(waiting_, std::nullopt), arguments_);
        resume(*next);
        bequest_ = nullptr;
        if (next->finished()) {
            outcome_ = refusal(next->failure.value_or(concat("main returned ", next->exit_code, " before App::run")));
            return;
        }
        playing_->dismissed = true;
        resume(*playing_);
        if (playing_->failure) log::warning("the old code failed as it ended: ", *playing_->failure);
        playing_ = std::move(next);
    }

    [[nodiscard]] ReloadNotice refusal(std::string_view why) const {
        return {concat(playing_ ? "Not reloaded: " : "Waiting for an edit: ", why), log::Level::Error, true};
    }

    void announce(ReloadNotice notice) {
        log::write(notice.level, notice.text);
        if (playing_) notice_ = std::move(notice);
    }

    StopSignals signals_;
    Builder builder_;
    std::span<char*> arguments_;

    std::optional<GameLibrary> waiting_;
    std::unique_ptr<Guest> playing_;
    Guest* active_ = nullptr; ///< Whose code is running.
    Bequest* bequest_ = nullptr;
    std::optional<ReloadNotice> outcome_; ///< Of a swap. It waits for `poll`, so as to reach the playing app's log.
    std::optional<ReloadNotice> notice_;
};

} // namespace

int watch(const WatchSetup& setup, int argc, char** argv) {
    if (argc == 3 && argv[1] == try_library_flag) try_library_and_exit(argv[2]);
    try {
        return Watcher(setup, {argv, static_cast<std::size_t>(argc)}).run();
    } catch (const std::exception& error) {
        log::error(error.what());
        return 1;
    }
}

} // namespace weft::detail
