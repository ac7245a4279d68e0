#include <weft/platform/image.hpp>

#include <weft/assets/files.hpp>
#include <weft/core/text.hpp>

namespace weft {

Image::Image(IVec2 size, Color fill) : size_(size) {
    if (size.x < 0 || size.y < 0 || size.x > side_limit || size.y > side_limit)
        throw Error(concat("an image cannot be ", size.x, " x ", size.y, "; each side is from 0 to ", side_limit));
    pixels_.assign(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y), fill);
}

std::size_t Image::index(int x, int y) const {
    if (x < 0 || y < 0 || x >= size_.x || y >= size_.y)
        throw Error(concat("pixel (", x, ", ", y, ") is outside an image of ", size_.x, " x ", size_.y));
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(size_.x) + static_cast<std::size_t>(x);
}

Result<Image> load_image(const std::filesystem::path& path) {
    const auto bytes = read_file(path);
    if (!bytes) return bytes.error();
    return decode_image(*bytes, path.string());
}

Result<> save_png(const Image& image, const std::filesystem::path& path) {
    const auto bytes = encode_png(image);
    if (!bytes) return Error(concat(path.string(), ": ", bytes.error().what()));
    return write_file(path, *bytes);
}

} // namespace weft
