#pragma once

#include <weft/core/hash.hpp>

#include <compare>
#include <string>
#include <string_view>

namespace weft {

/// Names a file by the hash of its path: eight plain bytes, the same in every process. It is saved as the path.
/// Making one from text costs a hash and a table look-up, so keep the ones that a hot loop uses.
class AssetId {
public:
    static constexpr const char* type_name = "weft::AssetId";
    /// A world's hash can take these bytes as they are, without looking up the path.
    static constexpr bool stable_bytes = true;

    /// No asset.
    constexpr AssetId() = default;

    /// "art/ship.png", "./art//ship.png" and "art\\ship.png" are one asset; letter case matters. "" is no asset.
    /// Touches no file. Throws if another path has the same hash. Safe on any thread.
    AssetId(std::string_view path);
    AssetId(const char* path) : AssetId(std::string_view(path)) {}
    AssetId(const std::string& path) : AssetId(std::string_view(path)) {}

    /// The normalised path, valid for the life of the process. Empty for no asset.
    [[nodiscard]] std::string_view path() const;
    [[nodiscard]] constexpr Hash hash() const { return hash_; }
    constexpr explicit operator bool() const { return hash_ != 0; }

    [[nodiscard]] std::string to_text() const;
    [[nodiscard]] static AssetId from_text(std::string_view text);

    friend constexpr auto operator<=>(AssetId, AssetId) = default;

private:
    Hash hash_ = 0;
};

} // namespace weft
