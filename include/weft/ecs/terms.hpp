#pragma once

// What a Query can list. A bare `T` is handed to the loop as `T&`, and `const T` as `const T&`.

namespace weft {

/// The entity must have a `T`. Nothing is handed to the loop.
template <class T>
struct With {};

/// The entity must not have a `T`. Nothing is handed to the loop.
template <class T>
struct Without {};

/// Hands the loop a `T*`, which is null where the entity has none.
template <class T>
struct Maybe {};

/// The entity must have a `T` that may have been written since this query's last loop, or since the system's last
/// run. It tracks blocks of 256 rows, so neighbours are reported too. Tick systems may not use it.
template <class T>
struct Changed {};

} // namespace weft
