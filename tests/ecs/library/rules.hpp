#pragma once

// What a shared library built with hidden visibility offers to the tests.

#include <weft/ecs.hpp>

#include <string>

namespace rules {

struct Fuel {
    int litres = 0;
};
struct Label {
    static constexpr weft::Storage storage = weft::Storage::Sparse;
    std::string text;
};

/// Burns a litre of each tank, labels it, and spawns one more.
[[gnu::visibility("default")]] void burn(weft::World& world);
[[gnu::visibility("default")]] void add_refuelling(weft::Schedule& schedule);
[[gnu::visibility("default")]] const weft::TypeInfo& fuel_type();

} // namespace rules
