#pragma once

namespace weft::detail {

#if defined(__MINGW32__)
void destroy_at_thread_exit(void (*destroy)(void* object), void* object);
#endif

/// This thread's own T. Use it in place of a `thread_local` that has a destructor: under mingw-w64, GCC frees such a
/// variable's memory first, and destroys it afterwards.
template <class T>
[[nodiscard]] T& per_thread() {
#if defined(__MINGW32__)
    thread_local T* own = nullptr;
    if (own == nullptr) {
        own = new T();
        destroy_at_thread_exit([](void* object) { delete static_cast<T*>(object); }, own);
    }
    return *own;
#else
    thread_local T own;
    return own;
#endif
}

} // namespace weft::detail
