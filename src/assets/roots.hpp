#pragma once

#include <weft/assets/asset_id.hpp>
#include <weft/core/result.hpp>

#include <filesystem>
#include <mutex>
#include <optional>
#include <vector>

namespace weft::detail {

/// The folders in which assets are looked for. Safe on any thread.
class Roots {
public:
    explicit Roots(const std::vector<std::filesystem::path>& folders);

    /// Before all the others.
    void add(const std::filesystem::path& folder);
    [[nodiscard]] std::vector<std::filesystem::path> list() const;

    /// Costs a system call for each folder tried.
    [[nodiscard]] std::optional<std::filesystem::path> locate(AssetId id) const;
    /// The same, but a failure lists folders to explain itself.
    [[nodiscard]] Result<std::filesystem::path> find(AssetId id) const;

private:
    mutable std::mutex mutex_;
    std::vector<std::filesystem::path> folders_;
};

} // namespace weft::detail
