#pragma once

// Three by three, for a joint's rows or a body's x, y and angle. Doubles, since a small body on a long arm makes the
// rows nearly dependent.

#include "doubles.hpp"

#include <array>
#include <cstddef>

namespace weft::detail::physics {

using Triple = std::array<double, 3>;
using Matrix = std::array<Triple, 3>; ///< Row by row.
using Choice = std::array<bool, 3>;

// clang-format off
[[nodiscard]] constexpr Triple plus(const Triple& a, const Triple& b) { return {a[0] + b[0], a[1] + b[1], a[2] + b[2]}; }
[[nodiscard]] constexpr Triple minus(const Triple& a, const Triple& b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }
[[nodiscard]] constexpr double inner(const Triple& a, const Triple& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
[[nodiscard]] constexpr Triple times(const Matrix& m, const Triple& v) { return {inner(m[0], v), inner(m[1], v), inner(m[2], v)}; }
// clang-format on

[[nodiscard]] constexpr Matrix transposed(const Matrix& m) {
    return {{{m[0][0], m[1][0], m[2][0]}, {m[0][1], m[1][1], m[2][1]}, {m[0][2], m[1][2], m[2][2]}}};
}

/// Adds `outer * middle * transposed(outer)`. `middle` and `sum` are symmetric.
constexpr void add_sandwich(Matrix& sum, const Matrix& outer, const Matrix& middle) {
    for (std::size_t i = 0; i < 3; ++i) {
        const Triple half = times(middle, outer[i]);
        for (std::size_t j = 0; j <= i; ++j) sum[j][i] = sum[i][j] += inner(half, outer[j]);
    }
}

/// Sweeps a symmetric matrix on the chosen rows (Goodnight, "A Tutorial on the SWEEP Operator", 1979). Between two such
/// rows it becomes minus their inverse. From one to another row it tells how much of that row they account for, and
/// between the other rows it is what they leave. Returns the rows swept: one that only repeats earlier ones is not.
constexpr Choice sweep_rows(Matrix& m, Choice chosen) {
    constexpr double least_left = 1e-12;
    const Triple whole{m[0][0], m[1][1], m[2][2]};
    for (std::size_t pivot = 0; pivot < 3; ++pivot) {
        chosen[pivot] = chosen[pivot] && m[pivot][pivot] > least_left * whole[pivot];
        if (!chosen[pivot]) continue;
        const double inverse = 1 / m[pivot][pivot];
        const Triple column = m[pivot];
        for (std::size_t i = 0; i < 3; ++i)
            for (std::size_t j = 0; j < 3; ++j) m[i][j] -= column[i] * column[j] * inverse;
        for (std::size_t i = 0; i < 3; ++i) m[i][pivot] = m[pivot][i] = column[i] * inverse;
        m[pivot][pivot] = -inverse;
    }
    for (std::size_t row = 0; row < 3; ++row)
        if (!chosen[row] && m[row][row] <= least_left * whole[row]) m[row][row] = 0;
    return chosen;
}

/// The inverse of the chosen rows and columns of a symmetric matrix, with zeros in the others.
[[nodiscard]] constexpr Matrix inverse_on(Matrix m, Choice chosen) {
    chosen = sweep_rows(m, chosen);
    for (std::size_t i = 0; i < 3; ++i)
        for (std::size_t j = 0; j < 3; ++j) m[i][j] = chosen[i] && chosen[j] ? -m[i][j] : 0;
    return m;
}

} // namespace weft::detail::physics
