#include <weft/core/float_check.hpp>

#include <weft/core/error.hpp>

namespace weft::detail {

void refuse_fused_arithmetic() {
    throw Error("this program fuses multiplications with additions, so its replays, saves and online games would "
                "differ between machines; compile it with -ffp-contract=off, or link a weft:: CMake target, which "
                "adds that option");
}

void refuse_fused_vectors() {
    throw Error("GCC 12 fuses multiplications with additions in the loops that it vectorises, so this program's "
                "replays, saves and online games would differ between machines; compile it with -mno-fma -mno-fma4 "
                "-mno-avx512f, or link a weft:: CMake target, which adds those options");
}

void refuse_fast_math() {
    throw Error("this program is built with fast maths, so its replays, saves and online games would differ between "
                "machines; compile it with -ffp-contract=off, and without -Ofast, -ffast-math or its parts");
}

} // namespace weft::detail
