#pragma once

// What the readers of both editors' files share.

#include <weft/assets/assets.hpp>
#include <weft/save/detail/json_tree.hpp>
#include <weft/tilemap/level.hpp>

namespace weft::detail::tilemap {

inline constexpr std::int64_t max_level_cells = std::int64_t{1} << 28U; ///< In all of a file's layers together.

/// Where a reader gets its files. It notes each one, and the warnings.
class Sources {
public:
    enum class From : std::uint8_t {
        Cache, ///< As `Assets::read` has them, which a tick may rely on.
        Disk,  ///< As they are now, for a reload.
    };

    Sources(Assets assets, From from) : assets_(std::move(assets)), from_(from) {}

    /// The bytes last as long as this does.
    [[nodiscard]] Result<std::span<const std::byte>> read(AssetId file);
    /// The same, of a file that is about to be parsed. Fails for the usual reasons that one holds no document.
    [[nodiscard]] Result<std::span<const std::byte>> read_document(AssetId file);
    /// Reads only as much as it must of a PNG, a JPEG or a BMP. Fails for one that is missing or is anything else.
    [[nodiscard]] Result<IVec2> image_size(AssetId image);
    /// Each message is kept once.
    void warn(std::string message);

    [[nodiscard]] const Assets& assets() const { return assets_; }
    /// Every file asked of `read`, found or not, and any image that failed, in the order first asked.
    [[nodiscard]] const std::vector<AssetId>& files() const { return files_; }
    /// Every image asked of `image_size`, and the answer.
    [[nodiscard]] const std::map<AssetId, Result<IVec2>>& images() const { return images_; }
    [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

private:
    Assets assets_;
    From from_;
    std::vector<AssetId> files_;
    std::map<AssetId, std::vector<std::byte>> fresh_;
    std::map<AssetId, Result<IVec2>> images_;
    std::vector<std::string> warnings_;
};

/// Whether it is a pipe or a device, which the readers refuse.
[[nodiscard]] bool might_never_end(const Assets& assets, AssetId file);

/// The asset that `path` names when it is written in `file`. Takes backslashes, ".." and absolute paths.
[[nodiscard]] AssetId beside(AssetId file, std::string_view path);

/// The same as `Sources::image_size`, of a file's bytes.
[[nodiscard]] std::optional<IVec2> image_size(std::span<const std::byte> file);

// These fill in `editor`, `version` and `levels`. They throw an `Error` whose message is whole, file and line included.

[[nodiscard]] LevelFile read_tiled_xml(Sources& sources, AssetId file, std::span<const std::byte> bytes);
[[nodiscard]] LevelFile read_tiled_json(Sources& sources, AssetId file, JsonNode root);
[[nodiscard]] LevelFile read_ldtk(Sources& sources, AssetId file, JsonNode root);

/// `weft::load_levels`, from these sources.
[[nodiscard]] Result<LevelFile> load_levels(Sources& sources, AssetId file);

} // namespace weft::detail::tilemap
