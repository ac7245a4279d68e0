#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace weft {

/// Something in a file that today's types have no room for. What it would have filled keeps its default.
struct Unplaced {
    std::string place;     ///< A type, or a path in one, such as `Inventory.items[].count`.
    std::string cause;     ///< For the first of them.
    std::size_t count = 1; ///< How often it happened.
    std::size_t line = 0;  ///< Of the first of them, in a JSON file.
};

/// What a load that succeeded has to tell.
struct LoadReport {
    /// In the order of the file. After 1,000 different entries, one more counts the rest.
    std::vector<Unplaced> unplaced;
    /// Why the file itself was refused, if its backup was loaded instead.
    std::string used_backup_because;
    /// The names of those that `LoadOptions::keep_other_resources` kept. They are no loss, so `empty` ignores them.
    std::vector<std::string> kept_resources;

    [[nodiscard]] bool empty() const { return unplaced.empty() && used_backup_because.empty(); }
};

[[nodiscard]] std::string to_string(const Unplaced& unplaced);
/// A line for each entry.
[[nodiscard]] std::string to_string(const LoadReport& report);

} // namespace weft
