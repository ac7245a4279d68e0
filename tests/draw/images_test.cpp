// Image files on their way to the screen: decoding, loading in the background, and reloading.

#include "drawing.hpp"

#include <weft/assets.hpp>
#include <weft/core/random.hpp>
#include <weft/gpu/device.hpp>
#include <weft/platform/live_image.hpp>

#include <support/captured_warnings.hpp>
#include <support/eventually.hpp>

#include <sys/stat.h>

#ifdef HAS_STB
#include <stb/stb_image.h>
#endif

namespace {

namespace fs = std::filesystem;
using support::blue, support::green, support::mentions, support::red, testing::ElementsAre, weft::Color, weft::Image;

class ImageFiles : public Drawing {
protected:
    ImageFiles() { renderer = weft::Renderer::create(window, assets).value(); }

    void save(std::string_view name, const Image& image) const { weft::save_png(image, folder / name).value(); }

    /// What the window shows, which unlike a capture waits for no file.
    Color shown(weft::AssetId id) {
        canvas.clear();
        canvas.sprite(id, {32, 32}, {.size = {64, 64}});
        renderer.draw(canvas);
        return weft::gpu::Device(window).read(nullptr).at(4, 4);
    }

    support::CapturedWarnings warnings;
    weft::Assets assets{{folder.path()}};
};

TEST_F(ImageFiles, ASlowImageIsBlankThenAPlaceholderThenItself) {
    // A pipe has nothing to read until it is written.
    ASSERT_EQ(mkfifo((folder / "slow.png").c_str(), 0600), 0);
    assets.set_live_options({.background = true});
    EXPECT_EQ(shown("slow.png"), weft::colors::black);
    for (int frame = 0; frame < 20; ++frame) shown("slow.png");
    EXPECT_THAT(shown("slow.png"), support::is_close_to({45, 45, 45, 255}));

    save("slow.png", Image({4, 4}, red));
    assets.wait();
    EXPECT_EQ(shown("slow.png"), red);
    EXPECT_THAT(warnings.take(), testing::IsEmpty());
}

TEST_F(ImageFiles, ACaptureWaitsForItsImages) {
    save("large.png", Image({1500, 1500}, green));
    assets.set_live_options({.background = true});
    canvas.sprite("large.png", {32, 32});
    EXPECT_EQ(picture(), Image({64, 64}, green));
}

TEST_F(ImageFiles, AnImageFollowsItsFileAndKeepsItsLastGoodVersion) {
    assets.set_live_options({.background = true, .watch = true});
    EXPECT_TRUE(support::eventually([&] { return shown("a.png") == Color{255, 0, 255, 255}; }));
    save("a.png", Image({4, 4}, red));
    EXPECT_TRUE(support::eventually([&] { return shown("a.png") == red; }));
    warnings.take();

    folder.put("a.png", "\x89PNG\r\n\x1a\nhalf");
    assets.reload_changed();
    EXPECT_EQ(shown("a.png"), red);
    EXPECT_THAT(warnings.take(), testing::Contains(mentions("a.png: is a damaged PNG", "last good version")).Times(1));

    save("a.png", Image({9, 5}, blue));
    EXPECT_TRUE(support::eventually([&] { return shown("a.png") == blue; }));
    EXPECT_EQ(weft::load_live_image(assets, "a.png").get()->size(), (weft::IVec2{9, 5}));
}

TEST_F(ImageFiles, AnUnloadedImageIsReadAgainWhenItIsNextDrawn) {
    save("a.png", Image({4, 4}, red));
    EXPECT_EQ(shown("a.png"), red);
    save("a.png", Image({4, 4}, blue));
    EXPECT_EQ(shown("a.png"), red);
    assets.unload("a.png");
    EXPECT_EQ(shown("a.png"), blue);
}

TEST_F(ImageFiles, ImagesThatKeepChangingSizeStayOnOnePageAndNeverOverlap) {
    // In all, several times as many pixels as a page has. A second page would be a second draw call.
    weft::Random random(1);
    std::array<Color, 8> shades{};
    for (int round = 0; round < 600; ++round) {
        const int changed = round < 8 ? round : random.range(0, 8);
        const int width = random.range(1, 800);
        const int height = random.range(1, 800);
        shades[changed] = Color::from_hex(static_cast<std::uint32_t>(round) * 40503U);
        renderer.set_image(std::to_string(changed), Image({width, height}, shades[changed]));
        if (round < 8 || round % 4 != 0) continue;

        for (int i = 0; i < 8; ++i)
            canvas.sprite(std::to_string(i), weft::to_vec2({0, i * 8}), {.size = {64, 8}, .pivot = {0, 0}});
        const Image image = picture();
        ASSERT_EQ(renderer.stats().draw_calls, 1U) << round;
        for (int i = 0; i < 64 * 64; ++i) ASSERT_EQ(image.pixels()[i], shades[i / (64 * 8)]) << round;
    }
}

#ifdef HAS_STB

Image decoded_by_stb(const fs::path& file) {
    weft::IVec2 size;
    const std::unique_ptr<stbi_us, decltype(&stbi_image_free)> channels(
        stbi_load_16(file.c_str(), &size.x, &size.y, nullptr, 4), stbi_image_free);
    if (!channels) throw weft::Error(weft::concat(file.string(), ": ", stbi_failure_reason()));
    Image image(size);
    const stbi_us* next = channels.get();
    const auto channel = [&] { return static_cast<std::uint8_t>((*next++ + 128) / 257); };
    for (Color& pixel : image.pixels()) pixel = {channel(), channel(), channel(), channel()};
    return image;
}

class AgainstStb : public ImageFiles {
protected:
    /// The greatest error in any channel. Over both black and white, so that colour and alpha each count.
    int drawing_error(const fs::path& file) {
        const Image wanted = decoded_by_stb(file);
        canvas.set_size(wanted.size());
        int most = 0;
        for (const Color behind : {weft::colors::black, weft::colors::white}) {
            canvas.set_clear_color(behind);
            canvas.sprite(file.string(), {0, 0}, {.pivot = {0, 0}});
            const Image drawn = picture();
            for (std::size_t i = 0; i < drawn.pixels().size(); ++i) {
                const Color source = wanted.pixels()[i];
                const Color mixed = lerp(behind, source, static_cast<float>(source.a) / 255);
                const Color got = drawn.pixels()[i];
                most =
                    std::max({most, std::abs(got.r - mixed.r), std::abs(got.g - mixed.g), std::abs(got.b - mixed.b)});
            }
        }
        return most;
    }
};

TEST_F(AgainstStb, AllOfPngSuiteDrawsRightAndIsRefusedOnceDamaged) {
    const char* data = std::getenv("WEFT_TEST_DATA");
    if (data == nullptr || !fs::exists(fs::path(data) / "png")) GTEST_SKIP() << "WEFT_TEST_DATA has no png folder";
    int count = 0;
    for (const auto& entry : fs::directory_iterator(fs::absolute(data) / "png")) {
        const fs::path& file = entry.path();
        if (file.extension() != ".png") continue;
        ++count;
        EXPECT_TRUE(weft::load_image(file).value() == decoded_by_stb(file)) << file;
        EXPECT_LE(drawing_error(file), 1) << file;

        auto bytes = weft::read_file(file).value();
        const std::size_t in_pixels =
            std::string_view(reinterpret_cast<char*>(bytes.data()), bytes.size()).find("IDAT") + 4;
        EXPECT_FALSE(weft::decode_image(std::span(bytes).first(in_pixels + 2))) << file;
        bytes[in_pixels] ^= std::byte{1};
        EXPECT_FALSE(weft::decode_image(bytes)) << file;
    }
    EXPECT_EQ(count, 96);
    EXPECT_THAT(warnings.take(), testing::IsEmpty());
}

TEST_F(AgainstStb, JpegsAndBitmapsDrawRightWhateverTheyAreCalled) {
    for (const char* name :
         {"baseline.jpg", "subsampled.jpg", "progressive.jpg", "grey.jpg", "cmyk.jpg", "windows24.bmp", "os2.bmp",
          "alpha32.bmp", "rgb565.bmp", "palette8.bmp", "palette4.bmp", "palette1.bmp"}) {
        const fs::path misnamed = folder / weft::concat(name, ".png");
        fs::copy_file(fs::path(FIXTURES) / name, misnamed);
        // JPEG leaves a decoder's rounding open.
        EXPECT_LE(drawing_error(misnamed), std::string_view(name).ends_with("jpg") ? 3 : 1) << name;
    }
}

#else

TEST(AgainstStb, NeedsTheLibrary) {
    GTEST_SKIP() << "stb_image is not installed";
}

#endif

} // namespace
