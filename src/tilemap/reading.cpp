#include "reading.hpp"

#include <weft/assets/detail/text_file.hpp>
#include <weft/assets/files.hpp>
#include <weft/core/detail/git_lfs.hpp>
#include <weft/core/text.hpp>

#include <algorithm>
#include <fstream>

namespace weft::detail::tilemap {
namespace {

namespace fs = std::filesystem;

Result<fs::path> find_plain_file(const Assets& assets, AssetId file) {
    if (might_never_end(assets, file)) return Error(concat(file.path(), ": is a pipe or a device, not a file"));
    return assets.find(file);
}

/// Empty if it cannot be read.
std::vector<std::byte> first_bytes(const fs::path& path) {
    std::vector<std::byte> bytes(4096);
    std::ifstream stream(path, std::ios::binary);
    stream.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
    bytes.resize(static_cast<std::size_t>(stream.gcount()));
    return bytes;
}

/// Not through `Assets::read`, which would keep every image in memory and tie replays to the art.
Result<IVec2> measure_image(const Assets& assets, AssetId image) {
    const Result<fs::path> path = find_plain_file(assets, image);
    if (!path) return path.error();

    std::optional<IVec2> size = tilemap::image_size(first_bytes(*path));
    if (!size) {
        // A JPEG can give its size far into the file.
        const Result<std::vector<std::byte>> whole = read_file(*path);
        if (!whole) return whole.error();
        if (is_git_lfs_pointer({reinterpret_cast<const char*>(whole->data()), whole->size()}))
            return Error(concat(image.path(), ": is a Git LFS pointer, not an image; run 'git lfs pull'"));
        size = tilemap::image_size(*whole);
    }
    if (!size) return Error(concat(image.path(), ": is damaged, or is not a PNG, a JPEG or a BMP; save it as PNG"));
    return *size;
}

bool is_absolute_anywhere(std::string_view path) {
    const auto slash_at = [&](std::size_t at) { return at < path.size() && (path[at] == '/' || path[at] == '\\'); };
    return slash_at(0) || (slash_at(2) && path[1] == ':');
}

} // namespace

Result<std::span<const std::byte>> Sources::read(AssetId file) {
    if (std::ranges::find(files_, file) == files_.end()) files_.push_back(file);
    if (const auto known = fresh_.find(file); known != fresh_.end()) return std::span<const std::byte>(known->second);

    const Result<fs::path> path = find_plain_file(assets_, file);
    // The cache may still hold a file that has since been deleted.
    if (from_ == From::Cache && (path || !assets_.find(file))) {
        const Result<Asset> asset = assets_.read(file);
        if (!asset) return asset.error();
        return asset->bytes;
    }
    Result<std::vector<std::byte>> bytes = path ? read_file(*path) : path.error();
    if (!bytes) return bytes.error();
    return std::span<const std::byte>(fresh_[file] = *std::move(bytes));
}

Result<std::span<const std::byte>> Sources::read_document(AssetId file) {
    Result<std::span<const std::byte>> bytes = read(file);
    if (!bytes) return bytes;
    if (tilemap::image_size(*bytes))
        return Error(concat(file.path(), ": is an image, not a file of Tiled's or LDtk's"));
    if (const TextFile text = decode_text(*bytes); !text.fault.empty()) return Error(text.fault_in(file.path()));
    return bytes;
}

Result<IVec2> Sources::image_size(AssetId image) {
    if (const auto known = images_.find(image); known != images_.end()) return known->second;
    return images_.emplace(image, measure_image(assets_, image)).first->second;
}

void Sources::warn(std::string message) {
    // A cap keeps the search short, and nobody reads more.
    constexpr std::size_t most = 1000;
    if (warnings_.size() > most || std::ranges::find(warnings_, message) != warnings_.end()) return;
    warnings_.push_back(warnings_.size() < most ? std::move(message)
                                                : concat("there are more than ", most, " warnings"));
}

bool might_never_end(const Assets& assets, AssetId file) {
    const Result<fs::path> path = assets.find(file);
    std::error_code unknown;
    return path && fs::is_other(*path, unknown);
}

AssetId beside(AssetId file, std::string_view path) {
    if (path.empty() || is_absolute_anywhere(path)) return {path};
    const std::size_t slash = file.path().rfind('/');
    return slash == std::string_view::npos ? AssetId(path) : AssetId(concat(file.path().substr(0, slash + 1), path));
}

} // namespace weft::detail::tilemap
