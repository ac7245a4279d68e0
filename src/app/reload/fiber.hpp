#pragma once

#include <ucontext.h>

#include <cstddef>
#include <functional>

namespace weft::detail {

/// Runs a function on a stack of its own, on the caller's thread. Two builds' `main` can then overlap and end in either
/// order, while the window and OpenGL stay with one thread.
class Fiber {
public:
    /// `body` must not throw. It begins at the first `resume`.
    explicit Fiber(std::function<void()> body);
    Fiber(const Fiber&) = delete;
    Fiber& operator=(const Fiber&) = delete;
    ~Fiber();

    /// Returns when the body suspends or ends.
    void resume();
    /// For the body to call, but not while it handles an exception.
    void suspend();
    [[nodiscard]] bool finished() const { return finished_; }

    struct Stack {
        const void* bottom = nullptr;
        std::size_t size = 0;
    };

private:
    static void enter(unsigned high, unsigned low);

    std::function<void()> body_;
    void* memory_;
    Stack own_stack_;
    Stack callers_stack_;
    ucontext_t own_{};
    ucontext_t callers_{};
    bool finished_ = false;
};

} // namespace weft::detail
