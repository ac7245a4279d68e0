#pragma once

// How code reload keeps the types of one build of a game apart from those of the next.

#include <cstdint>
#include <functional>

namespace weft::detail {

/// The types that one library brought. They are never taken for another generation's, however alike. A type that the
/// program already had stays the program's.
enum class TypeGeneration : std::uint32_t { Program };

/// Call it before loading the library. `holds` says whether an address lies in it. The new generation is selected.
[[nodiscard]] TypeGeneration begin_type_generation(std::function<bool(const void*)> holds);
/// From now on `known_types` lists this one's types beside the program's, and `define_type` adds to it.
void select_type_generation(TypeGeneration generation);
/// Frees its types. For when its library has been unloaded.
void forget_type_generation(TypeGeneration generation);

} // namespace weft::detail
