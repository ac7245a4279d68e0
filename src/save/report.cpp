#include <weft/save/report.hpp>

#include <weft/core/text.hpp>

namespace weft {

std::string to_string(const Unplaced& unplaced) {
    return concat(unplaced.line > 0 ? concat("line ", unplaced.line, ": ") : "", unplaced.place, ": ", unplaced.cause,
                  unplaced.count > 1 ? concat(" (and ", unplaced.count - 1, " more)") : "");
}

std::string to_string(const LoadReport& report) {
    std::string text;
    if (!report.used_backup_because.empty()) text = "the backup was loaded, because " + report.used_backup_because;
    for (const Unplaced& unplaced : report.unplaced) text += concat(text.empty() ? "" : "\n", unplaced);
    return text;
}

} // namespace weft
