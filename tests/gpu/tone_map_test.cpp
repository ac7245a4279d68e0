#include "on_gpu.hpp"

#include <limits>
#include <set>

namespace {

namespace gpu = weft::gpu;
using support::is_close_to, weft::Color, weft::Image, weft::Vec4;

class LinearLight : public OnGpu {
protected:
    void fill(Vec4 amount, gpu::Region region = {{}, {32, 32}}) { device.clear(&light, region, amount); }

    template <class... Passes>
    Image through(const Passes&... passes) {
        chain.begin(light.texture(), {&screen, {{}, screen.size()}}, sizeof...(passes));
        (chain.apply(passes), ...);
        return device.read(&screen);
    }

    gpu::Target light{device, {32, 32}, {.color = gpu::Format::Rgba16Float}};
    gpu::Target screen{device, {32, 32}};
    gpu::PostChain chain{device};
};

TEST_F(LinearLight, MidColoursComeOutAsAuthoredAndExposureMultiplies) {
    fill({0.2159F, 0.0513F, 0.5776F, 1});
    EXPECT_EQ(through(gpu::ToneMap{.dither = false}).at(3, 3), (Color{128, 64, 200, 255}));
    fill({0.4318F, 0.1026F, 1.1552F, 1});
    EXPECT_EQ(through(gpu::ToneMap{.exposure = 0.5F, .dither = false}).at(3, 3), (Color{128, 64, 200, 255}));
}

TEST_F(LinearLight, BrightOrangeStaysOrangeAndEasesTowardsWhite) {
    Color last{0, 0, 0, 255};
    for (const float strength : {1.0F, 2.0F, 8.0F, 100.0F}) {
        fill({strength, strength * 0.4F, 0, 1});
        const Color shown = through(gpu::ToneMap{}).at(0, 0);
        EXPECT_GT(shown.r, shown.g);
        EXPECT_GT(shown.g, shown.b);
        EXPECT_GT(shown.b, last.b);
        last = shown;
    }
    EXPECT_GT(last.b, 240);
}

TEST_F(LinearLight, DitherMixesTheTwoNearestSteps) {
    fill({0.2177F, 0, 0, 1});
    const Image image = through(gpu::ToneMap{});
    std::set<int> steps;
    for (const Color pixel : image.pixels()) steps.insert(pixel.r + pixel.g);
    EXPECT_THAT(steps, testing::ElementsAre(128, 129));
}

TEST_F(LinearLight, OnlyWhatPassesWhiteBlooms) {
    const auto beside = [&](float strength) {
        fill({0, 0, 0, 1});
        fill({strength, 0, 0, 1}, {{12, 12}, {8, 8}});
        return through(weft::Bloom{.threshold = 1}, gpu::ToneMap{}).at(22, 16);
    };
    EXPECT_EQ(beside(1), weft::colors::black);
    EXPECT_GT(beside(4).r, 60);
    EXPECT_EQ(beside(4).g, 0);
}

TEST_F(LinearLight, BloomIsTheSameWhetherOrNotItSharesThePassOfTheToneMap) {
    fill({0, 0, 0, 1});
    fill({4, 2, 1, 1}, {{12, 12}, {8, 8}});
    const Color shared = through(weft::Bloom{.threshold = 1}, gpu::ToneMap{}).at(22, 16);
    EXPECT_THAT(through(weft::Bloom{.threshold = 1}, weft::ColorGrade{}, gpu::ToneMap{}).at(22, 16),
                is_close_to(shared));
    EXPECT_THAT(through(weft::Bloom{.threshold = 1}, gpu::ToneMap{}, weft::ColorGrade{}).at(22, 16),
                is_close_to(shared));
}

TEST_F(LinearLight, ALoneSparkDoesNotFlashAndANanDoesNotSpread) {
    fill({0.1F, 0.1F, 0.1F, 1});
    const Color calm = through(weft::Bloom{.threshold = 1}, gpu::ToneMap{}).at(22, 16);
    fill({50000, 50000, 50000, 1}, {{16, 16}, {1, 1}});
    EXPECT_THAT(through(weft::Bloom{.threshold = 1}, gpu::ToneMap{}).at(22, 16), is_close_to(calm, 4));
    fill({std::numeric_limits<float>::quiet_NaN(), 0, 0, 1}, {{16, 16}, {1, 1}});
    EXPECT_EQ(through(weft::Bloom{.threshold = 1}, gpu::ToneMap{}).at(22, 16), calm);
}

TEST_F(LinearLight, ASmallPictureIsStretchedUprightOverTheWindow) {
    light = gpu::Target(device, {2, 2}, {.color = gpu::Format::Rgba16Float});
    fill({0, 0, 0, 1});
    fill({0.2159F, 0, 0, 1}, {{}, {2, 1}});
    chain.begin(light.texture(), {nullptr, {{}, {8, 8}}}, 1);
    chain.apply(gpu::ToneMap{});
    EXPECT_THAT(device.read(nullptr).at(7, 0), is_close_to({128, 0, 0, 255}));
    EXPECT_EQ(device.read(nullptr).at(7, 7), weft::colors::black);
}

} // namespace
