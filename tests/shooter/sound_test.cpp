#include <shooter/common.hpp>
#include <shooter/game.hpp>

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

namespace shooter {
namespace {

using Samples = std::vector<float>;

Samples render(weft::Audio& audio, double seconds) {
    Samples samples(2 * static_cast<std::size_t>(std::lround(seconds * weft::loopback_rate)));
    audio.render(samples);
    return samples;
}

float peak(std::span<const float> samples) {
    return std::max(std::ranges::max(samples), -std::ranges::min(samples));
}

class ShooterSound : public testing::Test {
protected:
    ShooterSound() {
        app.assets().add_root(SHOOTER_ASSETS);
        add_game(app, settings);
    }

    /// The loudest sample of so many seconds of play.
    float listen(float seconds) {
        float loudest = 0;
        for (int tick = 0; tick < math::round_to_int(seconds * 60); ++tick) {
            app.step();
            loudest = std::max(loudest, peak(render(audio(), 1.0 / 60)));
        }
        return loudest;
    }

    void tap(weft::Key key) {
        app.inject(weft::KeyEvent{.key = key});
        app.inject(weft::KeyEvent{.key = key, .down = false});
        listen(0.1F);
    }

    void click(std::string_view button) {
        const Vec2 where = app.view().resource<weft::Ui>().find(button).value().center();
        app.inject(weft::MouseButtonEvent{.position = where});
        app.inject(weft::MouseButtonEvent{.down = false, .position = where});
        listen(0.3F);
    }

    void slide_to_zero(std::string_view slider) {
        click(slider);
        for (int step = 0; step < 20; ++step) tap(weft::Key::Left);
    }

    weft::Audio& audio() { return app.view().resource<weft::Audio>(); }

    Settings settings{.first_wave = 5};
    weft::App app{[&] {
        weft::AppOptions options = app_options(settings);
        options.audio = {.output = weft::AudioOutput::Loopback, .limiter = false};
        options.headless = true;
        options.threads = 1;
        return options;
    }()};
};

TEST_F(ShooterSound, TheTitleHasMusicWhichMMutes) {
    EXPECT_GT(listen(1), 0.05F);
    tap(weft::Key::M);
    EXPECT_EQ(listen(1), 0);
    tap(weft::Key::M);
    EXPECT_GT(listen(1), 0.05F);
}

TEST_F(ShooterSound, TheSettingsTurnTheMusicOffAndFiringIsHeardWithoutIt) {
    listen(0.1F);
    click("One player");
    listen(1);
    tap(weft::Key::Escape);
    click("Settings");
    slide_to_zero("Music");
    EXPECT_EQ(listen(0.2F), 0);
    click("Back");
    click("Resume");
    audio().stop(weft::Bus::Effects);
    listen(0.05F);
    app.inject(weft::KeyEvent{.key = weft::Key::Space});
    EXPECT_GT(listen(0.1F), 0.05F);
}

TEST_F(ShooterSound, TheVolumeSlidesDownToSilenceAndUpAgainEvenIfMuted) {
    listen(0.1F);
    tap(weft::Key::M);
    click("Settings");
    slide_to_zero("Volume");
    EXPECT_EQ(listen(0.2F), 0);
    click("Volume");
    EXPECT_GT(listen(0.2F), 0.01F);
}

TEST_F(ShooterSound, ABossFightNeedsNeitherTheLimiterNorMoreVoices) {
    listen(0.1F);
    click("Two players");
    for (const weft::Key key : {weft::Key::Space, weft::Key::RightCtrl}) app.inject(weft::KeyEvent{.key = key});
    const float loudest = listen(30);
    EXPECT_GT(loudest, 0.4F);
    EXPECT_LT(loudest, 1);
    EXPECT_EQ(audio().stats().stolen + audio().stats().refused + audio().stats().starved, 0U);
}

TEST_F(ShooterSound, EveryEffectIsHeardAndDiesAway) {
    std::size_t count = 0;
    for (const auto& file : std::filesystem::directory_iterator(SHOOTER_ASSETS "/sounds")) {
        const weft::Voice voice = audio().play("sounds/" + file.path().filename().string());
        float loudest = 0;
        float last = 0;
        while (audio().playing(voice)) loudest = std::max(loudest, last = peak(render(audio(), 0.01)));
        EXPECT_THAT(loudest, testing::AllOf(testing::Gt(0.1F), testing::Lt(0.6F))) << file;
        EXPECT_LT(last, 0.02F) << file;
        ++count;
    }
    EXPECT_GT(count, 10U);
}

TEST_F(ShooterSound, TheMusicLoopsWithoutAGapOrAJump) {
    for (const auto& [name, seconds] : {std::pair{"title", 24.0}, {"battle", 45.0}, {"boss", 25.6}}) {
        audio() = weft::Audio(app.assets(), {.output = weft::AudioOutput::Loopback, .limiter = false});
        // At this pitch the file's 32 kHz samples come out one for one.
        audio().play(weft::concat("music/", name, ".ogg"), {.pitch = 1.5F, .loop = true});
        const Samples heard = render(audio(), seconds / 1.5 + 0.1);
        const std::size_t seam = 2 * static_cast<std::size_t>(std::lround(seconds * 32'000));
        EXPECT_LT(peak(heard), 0.7F) << name;
        EXPECT_EQ(heard[seam + 1000], heard[1000]) << name;
        EXPECT_GT(peak(std::span(heard).subspan(seam - 400, 400)), 0.01F) << name;

        const auto step_at = [&](std::size_t at) { return math::abs(heard[at] - heard[at - 2]); };
        float usual = 0;
        for (std::size_t at = seam - 640; at < seam; ++at) usual = std::max(usual, step_at(at));
        EXPECT_LT(std::max(step_at(seam), step_at(seam + 1)), usual) << name;
    }
}

} // namespace
} // namespace shooter
