#pragma once

#include <weft/save/report.hpp>

#include <map>
#include <string_view>

namespace weft::detail {

/// Gathers what could not be placed, counting those of one sort together.
class Losses {
public:
    /// Entries with the same place and `sort` are one.
    void add(Unplaced unplaced, std::string_view sort = {});
    [[nodiscard]] const std::vector<Unplaced>& entries() const { return entries_; }

private:
    std::vector<Unplaced> entries_;
    std::map<std::string, std::size_t> places_;
};

} // namespace weft::detail
