#include <weft/assets/files.hpp>
#include <weft/platform/image.hpp>

#include <support/errors.hpp>
#include <support/pixels.hpp>
#include <support/scratch_folder.hpp>

#include <sys/resource.h>

#include <algorithm>
#include <set>

namespace {

using support::blue, support::green, support::mentions, support::red, testing::ElementsAre, weft::Image;

Image gradient() {
    Image image({19, 7});
    std::uint8_t value = 0;
    for (weft::Color& pixel : image.pixels()) pixel = {value += 7, value += 13, value += 29, value += 3};
    return image;
}

std::string refusal_of(std::span<const std::byte> bytes) {
    const auto image = weft::decode_image(bytes, "art.png");
    return image ? "(it was decoded)" : image.error().what();
}

/// A valid PNG whose header claims a square of another size.
std::vector<std::byte> claiming_side(std::uint32_t side) {
    auto bytes = weft::encode_png(gradient()).value();
    const auto put = [&](std::size_t at, std::uint32_t value) {
        for (std::size_t i = 0; i < 4; ++i) bytes[at + i] = static_cast<std::byte>(value >> (24 - 8 * i));
    };
    put(16, side);
    put(20, side);
    std::uint32_t crc = ~0U;
    for (const std::byte byte : std::span(bytes).subspan(12, 17)) {
        crc ^= std::to_integer<std::uint32_t>(byte);
        for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1U) ^ ((crc & 1U) * 0xedb88320U);
    }
    put(29, ~crc);
    return bytes;
}

TEST(Image, SurvivesAFileExactlyEvenWhereTransparent) {
    const support::ScratchFolder folder;
    ASSERT_TRUE(weft::save_png(gradient(), folder / "a.png"));
    EXPECT_EQ(weft::load_image(folder / "a.png").value(), gradient());
    EXPECT_THAT(weft::save_png({}, folder / "b.png").error().what(), mentions("b.png", "no pixels"));
}

TEST(Image, RefusesImpossibleSizesAndPixels) {
    EXPECT_THAT(support::error_from([] { Image({-1, 4}); }), mentions("-1 x 4"));
    EXPECT_THAT(support::error_from([] { (void)gradient().at(19, 0); }), mentions("(19, 0)", "19 x 7"));
}

TEST(Image, EveryTruncationAndFlippedByteIsRefusedOrHarmlessAndNothingIsPrinted) {
    const auto bytes = weft::encode_png(gradient()).value();
    constexpr std::size_t end_chunk = 12;
    testing::internal::CaptureStderr();
    for (std::size_t at = 0; at < bytes.size() - end_chunk; ++at) {
        EXPECT_THAT(refusal_of(std::span(bytes).first(at)), testing::StartsWith("art.png: is "));
        auto flipped = bytes;
        flipped[at] ^= std::byte{0x55};
        const auto image = weft::decode_image(flipped);
        EXPECT_TRUE(!image || *image == gradient()) << at;
    }
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(Image, AHugeClaimIsRefusedFromTheHeader) {
    EXPECT_THAT(refusal_of(claiming_side(2'000'000)), mentions("2000000 x 2000000", "16384"));
    EXPECT_THAT(refusal_of(claiming_side(16384)), mentions("ends too soon"));
}

TEST(Image, AFileOfAnotherKindIsNamedForWhatItIs) {
    const auto refusal = [](std::string_view text) { return refusal_of(std::as_bytes(std::span(text))); };
    EXPECT_THAT(refusal(""), mentions("is empty"));
    EXPECT_THAT(refusal("GIF89a"), mentions("is a GIF", "PNG, JPEG or BMP"));
    EXPECT_THAT(refusal("RIFF....WEBPVP8"), mentions("is a WebP"));
    EXPECT_THAT(refusal("\x89PNG\n\x1a\n...."), mentions("line endings"));
    EXPECT_THAT(refusal("<html>"), mentions("not a PNG"));
}

using Bytes = std::vector<std::byte>;

Bytes fixture(std::string_view name) {
    return weft::read_file(std::filesystem::path(FIXTURES) / name).value();
}

void insert(Bytes& bytes, std::size_t at, std::initializer_list<int> values) {
    for (const int value : values) bytes.insert(bytes.begin() + std::ptrdiff_t(at++), static_cast<std::byte>(value));
}

void put_little_endian(Bytes& bytes, std::size_t at, std::int64_t value, std::size_t size = 4) {
    for (std::size_t i = 0; i < size; ++i) bytes.at(at + i) = static_cast<std::byte>(value >> (8 * i));
}

/// The greatest difference in any channel from the picture that ImageMagick saved as each of the fixtures.
int distance_from_ramp(const Bytes& bytes) {
    const Image image = weft::decode_image(bytes).value();
    if (image.size() != weft::IVec2{21, 13}) return 255;
    int most = 0;
    for (int y = 0; y < 13; ++y) {
        for (int x = 0; x < 21; ++x) {
            const auto [r, g, b, a] = image.at(x, y);
            most = std::max(
                {most, std::abs(r - x * 12), std::abs(g - y * 20), std::abs(b - (250 - x * 5 - y * 6)), 255 - a});
        }
    }
    return most;
}

TEST(Jpeg, EachKindDecodesToThePictureThatWasSaved) {
    for (const char* name : {"baseline.jpg", "progressive.jpg", "cmyk.jpg"})
        EXPECT_LE(distance_from_ramp(fixture(name)), 6) << name;
    EXPECT_LE(distance_from_ramp(fixture("subsampled.jpg")), 14);
    const weft::Color grey = weft::decode_image(fixture("grey.jpg"))->at(10, 6);
    EXPECT_EQ(grey, (weft::Color{grey.r, grey.r, grey.r, 255}));
    EXPECT_NEAR(grey.r, 123, 2);
}

TEST(Jpeg, IsTurnedUprightInEitherByteOrder) {
    const Image stored = weft::decode_image(fixture("baseline.jpg")).value();
    // For each orientation, the stored pixels that belong at the top left and the top right.
    const std::array<std::array<weft::IVec2, 2>, 8> corners{{{{{0, 0}, {20, 0}}},
                                                             {{{20, 0}, {0, 0}}},
                                                             {{{20, 12}, {0, 12}}},
                                                             {{{0, 12}, {20, 12}}},
                                                             {{{0, 0}, {0, 12}}},
                                                             {{{0, 12}, {0, 0}}},
                                                             {{{20, 12}, {20, 0}}},
                                                             {{{20, 0}, {20, 12}}}}};
    for (int turn = 1; turn <= 8; ++turn) {
        Bytes little = fixture("baseline.jpg");
        insert(little, 2, {0xff, 0xe1, 0, 30, 'E', 'x', 'i', 'f', 0, 0});
        Bytes big = little;
        insert(little, 12, {'I', 'I', 42, 0, 8, 0, 0, 0, 1, 0, 0x12, 1, 3, 0, 1, 0, 0, 0, turn, 0, 0, 0});
        insert(big, 12, {'M', 'M', 0, 42, 0, 0, 0, 8, 0, 1, 1, 0x12, 0, 3, 0, 0, 0, 1, 0, turn, 0, 0});
        const Image image = weft::decode_image(little).value();
        const auto [left, right] = corners[turn - 1];
        ASSERT_EQ(image.size(), (turn < 5 ? weft::IVec2{21, 13} : weft::IVec2{13, 21})) << turn;
        EXPECT_EQ(image.at(0, 0), stored.at(left.x, left.y)) << turn;
        EXPECT_EQ(image.at(image.size().x - 1, 0), stored.at(right.x, right.y)) << turn;
        EXPECT_EQ(weft::decode_image(big).value(), image) << turn;
    }
}

TEST(Jpeg, StrayBytesATrailerOrNoEndMarkDoNoHarm) {
    Bytes bytes = fixture("baseline.jpg");
    insert(bytes, 20, {1, 2, 3});
    EXPECT_LE(distance_from_ramp(bytes), 6);
    insert(bytes, bytes.size(), {'m', 'o', 'r', 'e'});
    EXPECT_LE(distance_from_ramp(bytes), 6);
    bytes.resize(bytes.size() - 6);
    EXPECT_LE(distance_from_ramp(bytes), 6);
}

TEST(Jpeg, AHugeClaimIsRefusedFromTheHeader) {
    Bytes bytes = fixture("baseline.jpg");
    const std::array frame_marker{std::byte{0xff}, std::byte{0xc0}};
    const auto size_at = static_cast<std::size_t>(std::ranges::search(bytes, frame_marker).begin() - bytes.begin()) + 5;
    put_little_endian(bytes, size_at, 0xffffffff);
    EXPECT_THAT(refusal_of(bytes), mentions("65535 x 65535", "16384"));
    put_little_endian(bytes, size_at, 0x00400040);
    EXPECT_THAT(refusal_of(bytes), mentions("ends too soon"));
}

/// A Windows bitmap whose palette is black, red, green and blue.
Bytes bitmap(weft::IVec2 size, int bits, int compression, std::initializer_list<int> pixels) {
    Bytes bytes(70);
    put_little_endian(bytes, 0, 'B' | 'M' << 8);
    for (const auto& [at, value] : std::initializer_list<std::pair<std::size_t, int>>{{10, 70},
                                                                                      {14, 40},
                                                                                      {18, size.x},
                                                                                      {22, size.y},
                                                                                      {26, 1 | bits << 16},
                                                                                      {30, compression},
                                                                                      {58, 0xff0000},
                                                                                      {62, 0xff00},
                                                                                      {66, 0xff}})
        put_little_endian(bytes, at, value);
    insert(bytes, 70, pixels);
    return bytes;
}

std::vector<weft::Color> pixels_of(const Bytes& bytes) {
    const Image image = weft::decode_image(bytes).value();
    return {image.pixels().begin(), image.pixels().end()};
}

TEST(Bmp, EachKindDecodesToThePictureThatWasSaved) {
    for (const char* name : {"windows24.bmp", "os2.bmp"}) EXPECT_EQ(distance_from_ramp(fixture(name)), 0) << name;
    for (const char* name : {"rgb565.bmp", "rgb555.bmp"}) EXPECT_LE(distance_from_ramp(fixture(name)), 8) << name;
    EXPECT_EQ(weft::decode_image(fixture("alpha32.bmp"))->at(10, 2), (weft::Color{120, 40, 188, 120}));
    EXPECT_EQ(pixels_of(fixture("runs8.bmp")), pixels_of(fixture("palette8.bmp")));
}

TEST(Bmp, RowsRunUpUnlessTheHeightIsNegative) {
    EXPECT_THAT(pixels_of(bitmap({1, 2}, 8, 0, {1, 0, 0, 0, 2})), ElementsAre(green, red));
    EXPECT_THAT(pixels_of(bitmap({1, -2}, 8, 0, {1, 0, 0, 0, 2})), ElementsAre(red, green));
}

TEST(Bmp, TheFourthByteIsAlphaUnlessItIsZeroThroughout) {
    EXPECT_THAT(pixels_of(bitmap({2, 1}, 32, 0, {255, 0, 0, 0, 0, 255, 0, 0})), ElementsAre(blue, green));
    EXPECT_THAT(pixels_of(bitmap({2, 1}, 32, 0, {0, 0, 0, 0, 0, 255, 0, 255})),
                ElementsAre(weft::colors::transparent, green));
}

TEST(Bmp, RunsRepeatCopyAndJump) {
    const weft::Color none = weft::colors::transparent;
    EXPECT_THAT(pixels_of(bitmap({3, 3}, 4, 2, {3, 0x12, 0, 0, 0, 3, 0x32, 0x10, 0, 0, 0, 2, 1, 0, 1, 0x30, 0, 1})),
                ElementsAre(none, blue, none, blue, green, red, red, green, red));
}

TEST(Bmp, AHugeClaimOrAnUnknownCodingIsRefusedFromTheHeader) {
    EXPECT_THAT(refusal_of(bitmap({9, INT32_MIN}, 8, 1, {0, 1})), mentions("9 x 2147483648", "16384"));
    EXPECT_THAT(refusal_of(bitmap({16384, 16384}, 24, 0, {})), mentions("ends too soon"));
    EXPECT_THAT(refusal_of(bitmap({1, 1}, 0, 5, {})), mentions("compression 5", "save it as PNG"));
}

TEST(Bmp, RunsThatEndTooSoonAreRefusedBeforeMemoryIsSetAside) {
    const auto peak_kilobytes = [] {
        rusage usage{};
        getrusage(RUSAGE_SELF, &usage);
        return usage.ru_maxrss;
    };
    const auto before = peak_kilobytes();
    EXPECT_THAT(refusal_of(bitmap({16384, 16384}, 8, 1, {5, 1})), mentions("ends too soon"));
    EXPECT_LT(peak_kilobytes() - before, 100'000);
}

TEST(Image, AJpegOrBmpThatIsCutShortIsRefusedOrWholeAndDamagePrintsNothing) {
    testing::internal::CaptureStderr();
    for (const char* name : {"baseline.jpg", "progressive.jpg", "cmyk.jpg", "os2.bmp", "rgb565.bmp", "runs8.bmp"}) {
        const Bytes bytes = fixture(name);
        const Image whole = weft::decode_image(bytes).value();
        for (std::size_t at = 0; at < bytes.size(); ++at) {
            const auto image = weft::decode_image(std::span(bytes).first(at));
            EXPECT_TRUE(!image || *image == whole) << name << " cut at " << at;
            Bytes flipped = bytes;
            flipped[at] ^= std::byte{0x55};
            EXPECT_THAT(refusal_of(flipped), testing::AnyOf(testing::StartsWith("art.png: is "), "(it was decoded)"));
        }
    }
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(Image, AllOfPngSuiteDecodesToTheRightPixels) {
    const char* data = std::getenv("WEFT_TEST_DATA");
    const auto folder = std::filesystem::path(data == nullptr ? "" : data) / "png";
    if (data == nullptr || !std::filesystem::exists(folder)) GTEST_SKIP() << "WEFT_TEST_DATA has no png folder";
    std::set<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::directory_iterator(folder))
        if (entry.path().extension() == ".png") files.insert(entry.path());
    ASSERT_EQ(files.size(), 96U);

    std::uint32_t sum = 0;
    for (const auto& file : files) {
        const Image image = weft::load_image(file).value();
        for (const std::byte byte : std::as_bytes(image.pixels()))
            sum = sum * 31 + std::to_integer<std::uint32_t>(byte);
    }
    // From a separate decoder that shares no code with libpng.
    EXPECT_EQ(sum, 426096567U);
}

} // namespace
