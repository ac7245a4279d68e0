#pragma once

#include <weft/core/pool_allocator.hpp>

#include <new>
#include <utility>

namespace weft {

/// Makes and destroys objects of one type in a `PoolAllocator`, at its costs and with its checks.
/// Objects never move, and those still alive are destroyed with the pool.
template <class T>
class ObjectPool {
public:
    ObjectPool() = default;
    ObjectPool(const ObjectPool&) = delete;
    ObjectPool& operator=(const ObjectPool&) = delete;

    ~ObjectPool() {
        closing_ = true;
        blocks_.for_each([](std::byte* block) { std::launder(reinterpret_cast<T*>(block))->~T(); });
    }

    template <class... Arguments>
    [[nodiscard]] T* make(Arguments&&... arguments) {
        std::byte* block = blocks_.allocate();
        try {
            if constexpr (requires { T(std::forward<Arguments>(arguments)...); }) {
                return ::new (block) T(std::forward<Arguments>(arguments)...);
            } else {
                return ::new (block) T{std::forward<Arguments>(arguments)...};
            }
        } catch (...) {
            blocks_.release(block);
            throw;
        }
    }

    /// Destroys the object. Throws, and runs no destructor, if it is already released or is not from this pool.
    void release(const T* object) {
        // An object may release others as it goes, which the pool's destructor reaches anyway.
        if (closing_) return;
        const auto* block = reinterpret_cast<const std::byte*>(object);
        blocks_.check(block);
        object->~T();
        blocks_.release(block);
    }

    /// How many objects are alive.
    [[nodiscard]] std::size_t size() const { return blocks_.size(); }

private:
    PoolAllocator blocks_{sizeof(T), alignof(T)};
    bool closing_ = false;
};

} // namespace weft
