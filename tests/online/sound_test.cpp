// What the host of a rollback match hears, while every guess that it makes of its guest is wrong.

#include "audio/listening.hpp"
#include "dots/dots.hpp"

#include <weft/app/online.hpp>
#include <weft/net/test_network.hpp>
#include <weft/weft.hpp>

#include <numeric>

namespace listening {
namespace {

using dots::Action, weft::AssetId, weft::Key, weft::Phase;

struct Shot {
    int player = 0;
};

enum class Route { Event, Source };

class MatchSound : public Listening, public testing::WithParamInterface<Route> {
protected:
    /// Each shot makes that sound, by an event that a frame system answers or by an `AudioSource` of its own.
    void connect(AssetId sound) {
        for (weft::App* app : {&host, &guest}) {
            app->assets().add_root(folder.path());
            dots::add_game(*app, dots::Model::Rollback);
            app->bind(Action::Fire, Key::Space);
            app->add_system(Phase::Update, [this, app, sound](weft::World& world, const weft::Input& input) {
                // So that each run of a tick gives its shot another handle.
                if (input.player(1).held(Action::Move)) world.spawn(weft::Transform{});
                for (const int player : {0, 1}) {
                    if (!input.player(player).pressed(Action::Fire)) continue;
                    runs_with_a_shot += app == &host ? 1 : 0;
                    if (GetParam() == Route::Event)
                        world.send(Shot{player});
                    else
                        world.spawn(weft::AudioSource{.sound = sound, .destroy_on_finish = true});
                }
            });
            app->add_system(Phase::Frame, [sound](weft::EventReader<Shot> shots, weft::Audio& audio) {
                for ([[maybe_unused]] const Shot& shot : shots) audio.play(sound);
            });
        }
        host.view().resource<weft::Online>().host({.link = network.listen()});
        guest.view().resource<weft::Online>().join({.link = network.dial({.lag = 0.3F})});
        play(150);
        rollbacks = 0;
        heard = {};
    }

    void play(int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            steering = !steering;
            guest.inject(weft::KeyEvent{.key = Key::Right, .down = steering});
            host.step();
            guest.step();
            rollbacks += host.view().resource<weft::Online>().status().rollback_depth > 0 ? 1 : 0;
            heard.add(host.view().resource<weft::Audio>(), 1.0 / 60);
        }
    }

    [[nodiscard]] double seconds_at_full_level() const {
        return std::accumulate(heard.left.begin(), heard.left.end(), 0.0) / rate;
    }

    weft::net::TestNetwork network;
    weft::App host{{.audio = unlimited, .headless = true, .threads = 1}};
    weft::App guest{{.headless = true, .threads = 1}};
    Recording heard;
    int runs_with_a_shot = 0;
    int rollbacks = 0;
    bool steering = false;
};

INSTANTIATE_TEST_SUITE_P(, MatchSound, testing::Values(Route::Event, Route::Source),
                         [](const auto& each) { return each.param == Route::Event ? "Event" : "Source"; });

TEST_P(MatchSound, APredictedShotSoundsOnceThoughItsTickRunsFiveTimes) {
    connect(steady(0.5, 0.25F));
    host.inject(weft::KeyEvent{.key = Key::Space});
    play(4);
    EXPECT_EQ(heard.left.back(), 0.25F) << "it is not to wait until its tick is final";
    play(60);
    EXPECT_GE(runs_with_a_shot, 5);
    EXPECT_EQ(peak(heard.left), 0.25F);
    EXPECT_NEAR(seconds_at_full_level(), 0.5 * 0.25, 1e-6);
}

TEST_P(MatchSound, AShotThatACorrectionAddsSoundsOnce) {
    connect(steady(0.5, 0.25F));
    guest.inject(weft::KeyEvent{.key = Key::Space});
    for (int frame = 0; frame < 30 && runs_with_a_shot == 0; ++frame) play(1);
    EXPECT_GE(host.view().resource<weft::Online>().status().rollback_depth, 5);
    play(60);
    EXPECT_EQ(peak(heard.left), 0.25F);
    EXPECT_NEAR(seconds_at_full_level(), 0.5 * 0.25, 1e-6);
}

TEST_P(MatchSound, AVoicePlaysOnAcrossRollbacksWithEverySampleInPlace) {
    const Samples file = noise(rate);
    connect(put("noise.wav", file));
    host.inject(weft::KeyEvent{.key = Key::Space});
    play(80);
    EXPECT_GE(rollbacks, 30);
    const auto start = std::ranges::find_if(heard.left, [](float sample) { return sample != 0; });
    ASSERT_GE(heard.left.end() - start, rate);
    EXPECT_TRUE(std::equal(file.begin(), file.end(), start));
}

} // namespace
} // namespace listening
