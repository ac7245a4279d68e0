// Built several times with different options. Prints what the check makes of them.
#include <weft/core/error.hpp>
#include <weft/core/float_check.hpp>

#include <cstdio>

namespace {

#ifdef __x86_64__
[[gnu::target("fma")]]
#endif
void check_where_fusing_is_possible() {
    weft::check_float_options();
}

} // namespace

int main() {
#ifdef __x86_64__
    if (__builtin_cpu_supports("fma") == 0) return 77;
#endif
    try {
        check_where_fusing_is_possible();
        std::puts("accepted");
    } catch (const weft::Error& error) {
        std::puts(error.what());
    }
}
