#include <weft/assets/files.hpp>
#include <weft/platform/image.hpp>

#include <support/errors.hpp>
#include <support/scratch_folder.hpp>

#include <algorithm>
#include <set>

namespace {

using support::mentions, weft::Image;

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
    EXPECT_THAT(refusal("\xff\xd8\xff\xe0"), mentions("JPEG"));
    EXPECT_THAT(refusal("\x89PNG\n\x1a\n...."), mentions("line endings"));
    EXPECT_THAT(refusal("<html>"), mentions("not a PNG"));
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
