#include "image_formats.hpp"

#include <weft/core/text.hpp>

#include <png.h>

#include <array>
#include <csetjmp>
#include <cstring>
#include <new>

namespace weft {
namespace {

static_assert(sizeof(Color) == 4, "libpng reads and writes rows of Color as RGBA bytes");

class PngReader {
public:
    explicit PngReader(std::span<const std::byte> bytes)
        : unread_(bytes), png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
          info_(png_create_info_struct(png_)) {
        if (info_ == nullptr) throw std::bad_alloc();
        png_set_read_fn(png_, this, on_read);
    }
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    // libpng reports errors by longjmp, so these two hold no object that has a destructor.

    bool read_header() {
        if (setjmp(png_jmpbuf(png_)) != 0) return false;
        // The caller applies a limit of its own, with a better message.
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        // Skips all that is optional but transparency, such as text and profiles.
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        png_read_info(png_, info_);
        return true;
    }

    bool read_pixels(Image& image) {
        if (setjmp(png_jmpbuf(png_)) != 0) return false;
        png_set_expand(png_);
        png_set_scale_16(png_);
        png_set_gray_to_rgb(png_);
        png_set_add_alpha(png_, 0xff, PNG_FILLER_AFTER);
        const int passes = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        for (int pass = 0; pass < passes; ++pass)
            for (int y = 0; y < image.size().y; ++y) png_read_row(png_, &image.at(0, y).r, nullptr);
        return true;
    }

    [[nodiscard]] IVec2 size() const {
        return {static_cast<int>(png_get_image_width(png_, info_)),
                static_cast<int>(png_get_image_height(png_, info_))};
    }

    /// Deflate shrinks at most 1032 to 1, so a header that promises more than that is not worth memory.
    [[nodiscard]] bool could_hold_pixels() const {
        return png_get_rowbytes(png_, info_) * png_get_image_height(png_, info_) / 1032 <= unread_.size();
    }

    [[nodiscard]] const char* cause() const { return cause_.data(); }

private:
    static void on_error(png_structp png, png_const_charp message) {
        auto& cause = static_cast<PngReader*>(png_get_error_ptr(png))->cause_;
        std::string_view(message).copy(cause.data(), cause.size() - 1);
        png_longjmp(png, 1);
    }

    static void on_warning(png_structp /*png*/, png_const_charp /*message*/) {}

    static void on_read(png_structp png, png_bytep out, std::size_t count) {
        auto& unread = static_cast<PngReader*>(png_get_io_ptr(png))->unread_;
        if (count > unread.size()) png_error(png, detail::cut_short);
        std::memcpy(out, unread.data(), count);
        unread = unread.subspan(count);
    }

    std::span<const std::byte> unread_;
    std::array<char, 256> cause_{};
    png_structp png_;
    png_infop info_;
};

} // namespace

Result<Image> detail::decode_png(std::span<const std::byte> bytes) {
    const auto damaged = [](const char* cause) { return Error(concat("is a damaged PNG: ", cause)); };

    PngReader reader(bytes);
    if (!reader.read_header()) return damaged(reader.cause());
    const IVec2 size = reader.size();
    if (const Result<> allowed = check_image_size(size.x, size.y); !allowed) return allowed.error();
    if (!reader.could_hold_pixels()) return damaged(cut_short);

    Image image(size);
    if (!reader.read_pixels(image)) return damaged(reader.cause());
    return image;
}

Result<std::vector<std::byte>> encode_png(const Image& image) {
    if (image.pixels().empty()) return Error("an image with no pixels cannot be a PNG");
    png_image png{};
    png.version = PNG_IMAGE_VERSION;
    png.width = static_cast<png_uint_32>(image.size().x);
    png.height = static_cast<png_uint_32>(image.size().y);
    png.format = PNG_FORMAT_RGBA;

    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    std::vector<std::byte> bytes(size);
    if (png_image_write_to_memory(&png, bytes.data(), &size, 0, image.pixels().data(), 0, nullptr) == 0)
        return Error(concat("cannot encode a PNG: ", std::data(png.message)));
    bytes.resize(size);
    return bytes;
}

} // namespace weft
