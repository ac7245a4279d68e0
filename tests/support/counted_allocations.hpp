#pragma once

// Replaces `operator new`, so only one file of a suite may include it.

#include <cstdlib>
#include <new>

namespace support {
/// How many this thread has made.
inline thread_local std::size_t allocations = 0;
} // namespace support

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name, misc-definitions-in-headers)
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++support::allocations;
    return std::malloc(size == 0 ? 1 : size);
}

void* operator new(std::size_t size) {
    void* memory = operator new(size, std::nothrow);
    if (memory == nullptr) throw std::bad_alloc();
    return memory;
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name, misc-definitions-in-headers)
