#pragma once

// AVX-512, AVX2, SSE4 or NEON, and plain code. All the work is on integers, so each gives the same mesh.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
