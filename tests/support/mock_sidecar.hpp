#pragma once

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

namespace support {

/// Plays the Agones sidecar on 127.0.0.1. It has its port at once, but refuses connections until it is started.
class MockSidecar {
public:
    MockSidecar() : socket_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
        sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
        socklen_t size = sizeof address;
        if (::bind(socket_, reinterpret_cast<sockaddr*>(&address), size) != 0 ||
            ::getsockname(socket_, reinterpret_cast<sockaddr*>(&address), &size) != 0)
            throw std::runtime_error("the mock sidecar has no port");
        port_ = ntohs(address.sin_port);
    }
    MockSidecar(const MockSidecar&) = delete;
    MockSidecar& operator=(const MockSidecar&) = delete;
    ~MockSidecar() {
        ::shutdown(socket_, SHUT_RDWR);
        if (thread_.joinable()) thread_.join();
        ::close(socket_);
    }

    [[nodiscard]] std::uint16_t port() const { return port_; }

    void start() {
        ::listen(socket_, 8);
        thread_ = std::thread([this] {
            for (int caller = accept(); caller >= 0; caller = accept()) {
                answer(caller);
                ::close(caller);
            }
        });
    }

    /// The paths that were posted to as Agones specifies. Any other request is here whole.
    std::vector<std::string> requests() {
        const std::scoped_lock lock(mutex_);
        return requests_;
    }
    std::ptrdiff_t count(const std::string& path) { return std::ranges::count(requests(), path); }

    std::atomic<int> errors_to_come = 0; ///< So many requests are answered with status 503.

private:
    [[nodiscard]] int accept() const { return ::accept4(socket_, nullptr, nullptr, SOCK_CLOEXEC); }

    void answer(int caller) {
        std::string request;
        for (char letter = 0; !request.ends_with("\r\n\r\n{}") && ::read(caller, &letter, 1) == 1;) request += letter;
        const bool proper = request.starts_with("POST /") && request.ends_with("{}") &&
                            request.find("\r\nContent-Type: application/json\r\n") != std::string::npos;
        {
            const std::scoped_lock lock(mutex_);
            requests_.push_back(proper ? request.substr(5, request.find(' ', 5) - 5) : request);
        }
        const bool fails = errors_to_come > 0;
        if (fails) --errors_to_come;
        const std::string reply = std::string(fails ? "HTTP/1.1 503 Unavailable" : "HTTP/1.1 200 OK") +
                                  "\r\nContent-Length: 2\r\nConnection: close\r\n\r\n{}";
        ::send(caller, reply.data(), reply.size(), MSG_NOSIGNAL);
    }

    int socket_;
    std::uint16_t port_ = 0;
    std::mutex mutex_;
    std::vector<std::string> requests_;
    std::thread thread_;
};

} // namespace support
