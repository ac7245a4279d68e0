#include <weft/core/detail/git_lfs.hpp>
#include <weft/platform/image.hpp>

#include "image_formats.hpp"

#include <weft/assets/files.hpp>
#include <weft/core/text.hpp>
#include <weft/platform/live_image.hpp>

#include <algorithm>

namespace weft {
namespace {

using namespace std::string_view_literals;

Result<Image> decode_by_content(std::span<const std::byte> bytes) {
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    const auto holds_at = [&](std::size_t at, std::string_view magic) {
        return text.size() >= at && text.substr(at).starts_with(magic);
    };
    const auto unread = [](const char* format) {
        return Error(concat("is ", format, "; save it as PNG, JPEG or BMP"));
    };

    if (text.starts_with("\x89PNG\r\n\x1a\n")) return detail::decode_png(bytes);
    if (text.starts_with("\xff\xd8\xff")) return detail::decode_jpeg(bytes);
    if (text.starts_with("BM")) return detail::decode_bmp(bytes);

    if (text.empty()) return Error("is empty");
    if (text.starts_with("\x89PNG"))
        return Error("is a damaged PNG: it was cut short, or its line endings were converted");
    if (detail::is_git_lfs_pointer(text)) return Error("is a Git LFS pointer, not the image; run 'git lfs pull'");
    if (text.starts_with("GIF8")) return unread("a GIF");
    if (text.starts_with("RIFF") && holds_at(8, "WEBP")) return unread("a WebP");
    if (holds_at(4, "ftypavif") || holds_at(4, "ftyphei")) return unread("an AVIF or HEIC");
    if (text.starts_with("II*\0"sv) || text.starts_with("MM\0*"sv)) return unread("a TIFF");
    if (text.starts_with("8BPS")) return unread("a Photoshop document");
    if (holds_at(4, "\xe0\xa5")) return unread("an Aseprite document");
    return Error("is not a PNG, JPEG or BMP image");
}

} // namespace

Result<> detail::check_image_size(std::int64_t width, std::int64_t height) {
    if (std::max(width, height) <= Image::max_side) return {};
    return Error(concat("is ", width, " x ", height, " pixels, and the limit is ", Image::max_side, " a side"));
}

Image::Image(IVec2 size, Color fill) : size_(size) {
    if (size.x < 0 || size.y < 0 || size.x > max_side || size.y > max_side)
        throw Error(concat("an image cannot be ", size.x, " x ", size.y, "; each side is from 0 to ", max_side));
    pixels_.assign(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y), fill);
}

std::size_t Image::index(int x, int y) const {
    if (x < 0 || y < 0 || x >= size_.x || y >= size_.y)
        throw Error(concat("pixel (", x, ", ", y, ") is outside an image of ", size_.x, " x ", size_.y));
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(size_.x) + static_cast<std::size_t>(x);
}

Result<Image> decode_image(std::span<const std::byte> bytes, std::string_view name) {
    Result<Image> image = decode_by_content(bytes);
    if (!image) return Error(concat(name, ": ", image.error().what()));
    return image;
}

Result<Image> load_image(const std::filesystem::path& path) {
    const auto bytes = read_file(path);
    if (!bytes) return bytes.error();
    return decode_image(*bytes, path.string());
}

Live<Image> load_live_image(const Assets& assets, AssetId id) {
    return load_live<Image>(assets, id, decode_image, "drawing a placeholder");
}

Result<> save_png(const Image& image, const std::filesystem::path& path) {
    const auto bytes = encode_png(image);
    if (!bytes) return Error(concat(path.string(), ": ", bytes.error().what()));
    return write_file(path, *bytes);
}

} // namespace weft
