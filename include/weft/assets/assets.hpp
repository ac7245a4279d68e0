#pragma once

#include <weft/assets/asset_id.hpp>
#include <weft/core/hash.hpp>
#include <weft/core/result.hpp>

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace weft {

/// The contents of a file. They never change, and last as long as the `Assets` that read them or any copy of it.
struct Asset {
    std::span<const std::byte> bytes;
    Hash hash = 0;
};

/// Which file was read, and a hash of what it held.
struct AssetRecord {
    std::string path;
    Hash hash = 0;

    friend bool operator==(const AssetRecord&, const AssetRecord&) = default;
};

/// Finds files under a list of root folders, and reads each once. Copies share their roots and their cache.
/// Safe on any thread.
class Assets {
public:
    /// Searches `assets/<program name>` and `assets` beside the executable, then the working folder.
    Assets();
    /// Searches only `roots`, in order.
    explicit Assets(const std::vector<std::filesystem::path>& roots);

    /// Searches `root` before all the others. Files already read stay as they are.
    void add_root(const std::filesystem::path& root);
    [[nodiscard]] std::vector<std::filesystem::path> roots() const;

    /// Where the file is. The error names the roots that were searched.
    [[nodiscard]] Result<std::filesystem::path> find(AssetId id) const;

    /// Blocks the first time, and answers from memory after that. A failure is not remembered.
    [[nodiscard]] Result<Asset> read(AssetId id) const;

    /// Everything that `read` has returned, ordered by path.
    [[nodiscard]] std::vector<AssetRecord> records() const;

private:
    struct State;
    std::shared_ptr<State> state_;
};

} // namespace weft
