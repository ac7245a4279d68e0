#include "fiber.hpp"

#include "file_handle.hpp"

#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>
#include <cstdint>

#ifndef __has_feature
#define __has_feature(feature) 0 // NOLINT(readability-identifier-naming)
#endif
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
#define WEFT_TELL_SANITIZER
#include <sanitizer/common_interface_defs.h>
#endif

namespace weft::detail {
namespace {

constexpr std::size_t mebibyte = std::size_t{1} << 20U;
constexpr std::size_t guard_size = mebibyte;

/// As much as `main` would have had. Only the pages that are touched take memory.
std::size_t stack_size() {
    rlimit limit{};
    getrlimit(RLIMIT_STACK, &limit);
    return std::clamp<std::size_t>(limit.rlim_cur / mebibyte, 8, 1024) * mebibyte;
}

// AddressSanitizer has to know which stack is in use. A null `saved` says that the one being left is done with,
// which frees the frames that the sanitizer keeps for it, so the functions that say so must have none there.

[[gnu::no_sanitize_address]] void announce_switch([[maybe_unused]] void** saved, [[maybe_unused]] Fiber::Stack to) {
#ifdef WEFT_TELL_SANITIZER
    __sanitizer_start_switch_fiber(saved, to.bottom, to.size);
#endif
}

/// Returns the stack that was left.
Fiber::Stack confirm_switch([[maybe_unused]] void* saved) {
    Fiber::Stack from;
#ifdef WEFT_TELL_SANITIZER
    __sanitizer_finish_switch_fiber(saved, &from.bottom, &from.size);
#endif
    return from;
}

Fiber::Stack switch_stacks(ucontext_t& from, const ucontext_t& to, Fiber::Stack stack) {
    void* saved = nullptr;
    announce_switch(&saved, stack);
    swapcontext(&from, &to);
    return confirm_switch(saved);
}

} // namespace

Fiber::Fiber(std::function<void()> body) : body_(std::move(body)) {
    const std::size_t size = stack_size();
    memory_ = mmap(nullptr, guard_size + size, PROT_READ | PROT_WRITE,
                   MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK | MAP_NORESERVE, -1, 0);
    if (memory_ == MAP_FAILED) throw system_failure("make a stack for the game");
    mprotect(memory_, guard_size, PROT_NONE);

    getcontext(&own_);
    own_.uc_stack.ss_sp = static_cast<std::byte*>(memory_) + guard_size;
    own_.uc_stack.ss_size = size;
    own_stack_ = {own_.uc_stack.ss_sp, size};
    // Its arguments can only be as wide as an int.
    const std::uint64_t self = reinterpret_cast<std::uintptr_t>(this);
    makecontext(&own_, reinterpret_cast<void (*)()>(enter), 2, static_cast<unsigned>(self >> 32U),
                static_cast<unsigned>(self));
}

Fiber::~Fiber() {
    munmap(memory_, guard_size + own_stack_.size);
}

[[gnu::no_sanitize_address]] void Fiber::enter(unsigned high, unsigned low) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    Fiber& fiber = *reinterpret_cast<Fiber*>(std::uint64_t{high} << 32U | low);
    fiber.callers_stack_ = confirm_switch(nullptr);
    fiber.body_();
    fiber.finished_ = true;
    announce_switch(nullptr, fiber.callers_stack_);
    setcontext(&fiber.callers_);
}

void Fiber::resume() {
    switch_stacks(callers_, own_, own_stack_);
}

void Fiber::suspend() {
    callers_stack_ = switch_stacks(own_, callers_, callers_stack_);
}

} // namespace weft::detail
