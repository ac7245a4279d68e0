#include <weft/net/agones.hpp>

#include <weft/core/log.hpp>
#include <weft/net/udp.hpp>

#include <httplib.h>
#include <pthread.h>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <cstdlib>
#include <thread>

namespace weft::net {

class Agones::Reporter {
public:
    explicit Reporter(const AgonesOptions& options) : options_(options), thread_([this] { run(); }) {}

    ~Reporter() {
        {
            const std::scoped_lock lock(mutex_);
            stopping_ = true;
        }
        woken_.notify_one();
        thread_.join();
    }

    void beat() { beating_.store(true, std::memory_order_relaxed); }

private:
    using Seconds = std::chrono::duration<double>;

    void run() {
        // A sidecar that hangs up in mid-request would otherwise end the process.
        sigset_t broken_pipe;
        sigemptyset(&broken_pipe);
        sigaddset(&broken_pipe, SIGPIPE);
        pthread_sigmask(SIG_BLOCK, &broken_pipe, nullptr);

        bool ready = false;
        do {
            if (!ready)
                ready = post("/ready");
            else if (beating_.exchange(false, std::memory_order_relaxed))
                post("/health");
        } while (rest(ready ? options_.health_interval : options_.retry_interval));

        const auto deadline = std::chrono::steady_clock::now() + Seconds(options_.shutdown_patience);
        while (!post("/shutdown")) {
            if (std::chrono::steady_clock::now() >= deadline) {
                log::warning("Agones was not told of the shutdown");
                return;
            }
            std::this_thread::sleep_for(Seconds(options_.retry_interval));
        }
    }

    /// False once it is time to stop.
    bool rest(float seconds) {
        std::unique_lock lock(mutex_);
        return !woken_.wait_for(lock, Seconds(seconds), [&] { return stopping_; });
    }

    bool post(const std::string& path) {
        constexpr std::chrono::seconds patience{2};
        constexpr int http_ok = 200;
        httplib::Client client("localhost", options_.port);
        client.set_connection_timeout(patience);
        client.set_read_timeout(patience);
        client.set_write_timeout(patience);
        const httplib::Result answer = client.Post(path, "{}", "application/json");
        const bool heard = answer && answer->status == http_ok;
        if (!heard && !failing_)
            log::info("the Agones sidecar on port ", options_.port, " did not take ", path,
                      answer ? concat(" (status ", answer->status, ')') : "", "; trying again");
        failing_ = !heard;
        return heard;
    }

    AgonesOptions options_;
    std::atomic<bool> beating_ = false;
    bool failing_ = false;
    std::mutex mutex_;
    std::condition_variable woken_;
    bool stopping_ = false;
    std::thread thread_; ///< Last, since it uses the rest.
};

Result<std::unique_ptr<Agones>> Agones::from_environment() {
    const char* port = std::getenv("AGONES_SDK_HTTP_PORT");
    if (port == nullptr || *port == '\0') return std::unique_ptr<Agones>();
    const Result<Address> address = parse_address(concat("localhost:", port));
    if (!address) return Error(concat("AGONES_SDK_HTTP_PORT must be from 1 to 65535, not '", port, '\''));
    return std::make_unique<Agones>(AgonesOptions{.port = address->port});
}

Agones::Agones(const AgonesOptions& options) : reporter_(std::make_unique<Reporter>(options)) {}

Agones::~Agones() = default;

void Agones::beat() {
    reporter_->beat();
}

} // namespace weft::net
