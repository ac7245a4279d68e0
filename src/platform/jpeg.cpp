#include "exif.hpp"
#include "image_formats.hpp"

#include <weft/core/text.hpp>

#include <array>
#include <csetjmp>
#include <cstdio>

// After <cstdio>, which it needs.
#include <jpeglib.h>
// After that, whose settings decide how its messages are numbered.
#include <jerror.h>

namespace weft::detail {
namespace {

constexpr int exif_marker = JPEG_APP0 + 1;
// Real progressive files have about ten. Each is a pass over the whole picture, however few bytes it takes.
constexpr int most_scans = 500;

class JpegReader {
public:
    explicit JpegReader(std::span<const std::byte> bytes) : bytes_(bytes) {
        jpeg_.err = jpeg_std_error(&errors_);
        jpeg_.client_data = this;
        errors_.error_exit = on_error;
        errors_.emit_message = on_message;
        progress_.progress_monitor = on_progress;
    }
    JpegReader(const JpegReader&) = delete;
    JpegReader& operator=(const JpegReader&) = delete;
    ~JpegReader() { jpeg_destroy_decompress(&jpeg_); }

    // libjpeg's errors leave by longjmp, so these two hold no object that has a destructor.

    bool read_header() {
        if (setjmp(exit_) != 0) return false;
        jpeg_create_decompress(&jpeg_);
        jpeg_.progress = &progress_;
        jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(bytes_.data()), bytes_.size());
        jpeg_save_markers(&jpeg_, exif_marker, 0xffff);
        jpeg_read_header(&jpeg_, TRUE);
        return true;
    }

    bool read_pixels(Image& image) {
        if (setjmp(exit_) != 0) return false;
        jpeg_.out_color_space = is_ink() ? JCS_CMYK : JCS_EXT_RGBA;
        jpeg_start_decompress(&jpeg_);
        for (int y = 0; y < image.size().y; ++y) {
            JSAMPROW row = &image.at(0, y).r;
            jpeg_read_scanlines(&jpeg_, &row, 1);
        }
        // Many files lack only their end mark. But a file of several scans looks whole after any one of them, and
        // arithmetic coding cannot tell that it has run out.
        return !(ran_out_ && (jpeg_has_multiple_scans(&jpeg_) != FALSE || jpeg_.arith_code != FALSE));
    }

    /// Zero if the header was not read that far.
    [[nodiscard]] IVec2 size() const {
        return {static_cast<int>(jpeg_.image_width), static_cast<int>(jpeg_.image_height)};
    }

    /// Huffman coding spends at least a bit on each block, so a header that promises far more is not worth memory.
    [[nodiscard]] bool could_hold_pixels() const {
        constexpr std::size_t most_pixels_a_byte = 64 * 8 * 4;
        return jpeg_.arith_code != FALSE ||
               std::size_t{jpeg_.image_width} * jpeg_.image_height / most_pixels_a_byte <= bytes_.size();
    }

    [[nodiscard]] bool ran_out() const { return ran_out_; }
    [[nodiscard]] bool is_ink() const {
        return jpeg_.jpeg_color_space == JCS_CMYK || jpeg_.jpeg_color_space == JCS_YCCK;
    }
    /// Photoshop stores how much light each ink leaves, and others copy it together with its marker.
    [[nodiscard]] bool ink_is_inverted() const { return jpeg_.saw_Adobe_marker != FALSE; }

    [[nodiscard]] Orientation orientation() const {
        for (const jpeg_marker_struct* marker = jpeg_.marker_list; marker != nullptr; marker = marker->next) {
            const Orientation found =
                exif_orientation({reinterpret_cast<const char*>(marker->data), marker->data_length});
            if (found != Orientation::Upright) return found;
        }
        return Orientation::Upright;
    }

    [[nodiscard]] Error error() const {
        if (ran_out_) return Error(concat("is a damaged JPEG: ", cut_short));
        if (jpeg_.input_scan_number > most_scans) return Error(concat("is a JPEG of more than ", most_scans, " scans"));
        if (errors_.msg_code == JERR_BAD_PRECISION || errors_.msg_code == JERR_SOF_UNSUPPORTED)
            return Error("is a 12-bit, lossless or hierarchical JPEG; save it as an ordinary one");
        return Error(concat("is a damaged JPEG: ", cause_.data()));
    }

private:
    static JpegReader& reader_of(j_common_ptr jpeg) { return *static_cast<JpegReader*>(jpeg->client_data); }

    [[noreturn]] static void on_error(j_common_ptr jpeg) {
        jpeg->err->format_message(jpeg, reader_of(jpeg).cause_.data());
        std::longjmp(reader_of(jpeg).exit_, 1);
    }

    /// libjpeg only warns of lost data and fills in grey, which would let a half-saved file replace a good one.
    static void on_message(j_common_ptr jpeg, int level) {
        if (level >= 0) return;
        switch (jpeg->err->msg_code) {
        case JWRN_JPEG_EOF: reader_of(jpeg).ran_out_ = true; return;
        // Cameras and phones write these, and the picture is whole.
        case JWRN_EXTRANEOUS_DATA:
        case JWRN_JFIF_MAJOR:
        case JWRN_ADOBE_XFORM:
        case JWRN_NOT_SEQUENTIAL: return;
        default: on_error(jpeg);
        }
    }

    static void on_progress(j_common_ptr jpeg) {
        if (reader_of(jpeg).jpeg_.input_scan_number > most_scans) on_error(jpeg);
    }

    std::span<const std::byte> bytes_;
    jpeg_decompress_struct jpeg_{};
    jpeg_error_mgr errors_{};
    jpeg_progress_mgr progress_{};
    std::jmp_buf exit_{};
    std::array<char, JMSG_LENGTH_MAX> cause_{};
    bool ran_out_ = false;
};

/// Each pixel holds cyan, magenta, yellow and black.
void ink_to_light(Image& image, bool inverted) {
    const auto light = [&](std::uint8_t ink) { return inverted ? ink : static_cast<std::uint8_t>(255 - ink); };
    for (Color& pixel : image.pixels()) {
        const std::uint8_t shade = light(pixel.a);
        pixel = Color{light(pixel.r), light(pixel.g), light(pixel.b)} * Color{shade, shade, shade};
    }
}

} // namespace

Result<Image> decode_jpeg(std::span<const std::byte> bytes) {
    JpegReader reader(bytes);
    const bool understood = reader.read_header();
    // Even after a failure, since libjpeg has a limit of its own, which is not the one to report.
    const Result<> allowed = check_image_size(reader.size().x, reader.size().y);
    if (!understood && (allowed || reader.ran_out())) return reader.error();
    if (!allowed) return allowed.error();
    if (!reader.could_hold_pixels()) return Error(concat("is a damaged JPEG: ", cut_short));

    Image image(reader.size());
    if (!reader.read_pixels(image)) return reader.error();
    if (reader.is_ink()) ink_to_light(image, reader.ink_is_inverted());
    return upright(std::move(image), reader.orientation());
}

} // namespace weft::detail
