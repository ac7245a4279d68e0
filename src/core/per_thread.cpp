#include <weft/core/detail/per_thread.hpp>

#if defined(__MINGW32__)
#include <cxxabi.h>

extern "C" void* __dso_handle;

namespace weft::detail {

void destroy_at_thread_exit(void (*destroy)(void* object), void* object) {
    abi::__cxa_thread_atexit(destroy, object, &__dso_handle);
}

} // namespace weft::detail
#endif
