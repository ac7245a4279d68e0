#include "damaged_files.hpp"

#include <weft/assets/files.hpp>
#include <weft/core/text.hpp>

#include <algorithm>

namespace weft::detail {

Result<std::filesystem::path> keep_damaged(const std::filesystem::path& path, std::span<const std::byte> contents) {
    for (int number = 1;; ++number) {
        std::filesystem::path copy = path;
        copy += number == 1 ? ".damaged" : concat(".damaged-", number);
        if (std::error_code unknown; !std::filesystem::exists(copy, unknown)) {
            if (const Result<> written = write_file(copy, contents); !written) return written.error();
            return copy;
        }
        if (const auto kept = read_file(copy); kept && std::ranges::equal(*kept, contents)) return copy;
    }
}

} // namespace weft::detail
