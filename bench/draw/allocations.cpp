#include "allocations.hpp"

#include <support/counted_allocations.hpp>

std::size_t bench::allocations() {
    return support::allocations;
}
