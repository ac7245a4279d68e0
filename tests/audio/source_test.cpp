#include "listening.hpp"

#include <support/counted_allocations.hpp>
#include <support/errors.hpp>

#include <weft/save/save_file.hpp>
#include <weft/weft.hpp>

namespace listening {
namespace {

using support::error_from, support::mentions;
using weft::AssetId, weft::Audio, weft::AudioSource, weft::Bus, weft::Entity, weft::Phase, weft::Transform, weft::World;

class Sources : public Listening {
protected:
    Sources() { app.assets().add_root(folder.path()); }

    /// Runs frames of one tick each, and adds their sound to `heard`.
    void play(int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            app.step();
            heard.add(audio(), 1.0 / 60);
        }
    }

    Audio& audio() { return app.view().resource<Audio>(); }
    weft::AppControl& control() { return app.view().resource<weft::AppControl>(); }

    void spawn_in_tick(weft::Tick tick, const AudioSource& source) {
        app.add_system(Phase::Update, [=](const weft::Time& time, weft::Commands commands) {
            if (time.tick == tick) commands.spawn(source);
        });
    }

    weft::App app{{.rewind_budget = 1 << 20,
                   .audio = {.output = weft::AudioOutput::Loopback, .voices = 2, .limiter = false},
                   .headless = true,
                   .threads = 1}};
    Recording heard;
};

class SourcesInEitherWorld : public Sources, public testing::WithParamInterface<weft::Role> {
protected:
    World& world = GetParam() == weft::Role::View ? app.view() : app.world();
};

INSTANTIATE_TEST_SUITE_P(, SourcesInEitherWorld, testing::Values(weft::Role::Simulation, weft::Role::View),
                         [](const auto& test) { return test.param == weft::Role::View ? "View" : "Simulation"; });

TEST_P(SourcesInEitherWorld, PlayOnStartPlaysOnce) {
    const Entity entity = world.spawn(AudioSource{.sound = steady(0.25), .volume = 0.5F});
    play(60);
    EXPECT_DOUBLE_EQ(seconds_heard(heard.left), 0.25);
    EXPECT_EQ(peak(heard.left), 0.25F);
    EXPECT_FALSE(world.get<AudioSource>(entity).playing());
}

TEST_P(SourcesInEitherWorld, WithoutPlayOnStartItWaitsAndPlaysEachTimeItIsTold) {
    const Entity entity = world.spawn(AudioSource{.sound = steady(0.1), .play_on_start = false});
    play(10);
    EXPECT_EQ(peak(heard.left), 0);
    for (int time = 0; time < 2; ++time) {
        world.get<AudioSource>(entity).play();
        play(10);
    }
    EXPECT_DOUBLE_EQ(seconds_heard(heard.left), 0.2);
}

TEST_P(SourcesInEitherWorld, DestroyOnFinishLeavesTheTailWhole) {
    const Entity entity = world.spawn(AudioSource{.sound = steady(0.26), .destroy_on_finish = true});
    play(15);
    EXPECT_TRUE(world.alive(entity));
    play(2);
    EXPECT_FALSE(world.alive(entity));
    EXPECT_DOUBLE_EQ(seconds_heard(heard.left), 0.26);
    EXPECT_TRUE(std::ranges::all_of(between(heard.left, 0, 0.26), [](float sample) { return sample == 0.5F; }));
}

TEST_P(SourcesInEitherWorld, DestroyingTheEntityMakesNoClick) {
    const Entity entity = world.spawn(AudioSource{.sound = steady(0.05), .loop = true});
    play(30);
    EXPECT_EQ(heard.left.back(), 0.5F);
    world.destroy(entity);
    play(2);
    EXPECT_EQ(heard.left.back(), 0);
    EXPECT_LT(largest_step(heard.left), no_click);
}

TEST_P(SourcesInEitherWorld, VolumePitchAndSoundCountWhileItPlays) {
    const Entity entity = world.spawn(AudioSource{.sound = put("low.wav", tone(300, 1)), .loop = true});
    play(6);
    world.get<AudioSource>(entity).volume = 0.5F;
    world.get<AudioSource>(entity).pitch = 2;
    play(12);
    EXPECT_NEAR(level_at(between(heard.left, 0.2, 0.3), 600), 0.25, 0.005);
    world.get<AudioSource>(entity).sound = put("high.wav", tone(500, 1));
    play(12);
    EXPECT_NEAR(level_at(between(heard.left, 0.4, 0.5), 1000), 0.25, 0.005);
    EXPECT_NEAR(level_at(between(heard.left, 0.4, 0.5), 600), 0, 0.005);
}

TEST_P(SourcesInEitherWorld, ALoopThatIsTurnedOffFinishesItsPass) {
    const Entity entity = world.spawn(AudioSource{.sound = steady(0.5), .loop = true});
    play(70);
    world.get<AudioSource>(entity).loop = false;
    play(80);
    EXPECT_NEAR(seconds_heard(heard.left), 1.5, 0.02);
    EXPECT_FALSE(world.get<AudioSource>(entity).playing());
}

TEST_P(SourcesInEitherWorld, ItIsHeardFromTheCameraOrTheListener) {
    const Entity parent = world.spawn(Transform{.position = {1200, 360}});
    const AudioSource hum{.sound = steady(1), .loop = true, .spatial = true};
    world.set_parent(world.spawn(hum, Transform{.position = {80, 0}}), parent);
    play(3);
    EXPECT_NEAR(heard.right.back(), 0.5, 0.01);
    EXPECT_NEAR(heard.left.back(), 0, 0.005);

    world.spawn(weft::Camera{}, Transform{.position = {1280, 300}});
    play(3);
    EXPECT_NEAR(heard.left.back(), heard.right.back(), 1e-4);

    world.spawn(weft::AudioListener{}, Transform{.position = {1920, 360}});
    play(3);
    EXPECT_NEAR(heard.left.back(), 0.5, 0.01);
    EXPECT_NEAR(heard.right.back(), 0, 0.005);
}

TEST_P(SourcesInEitherWorld, APauseHoldsItAndItsEnd) {
    const Entity entity = world.spawn(AudioSource{.sound = steady(0.5), .destroy_on_finish = true});
    play(10);
    control().paused = true;
    play(60);
    EXPECT_EQ(heard.left.back(), 0);
    EXPECT_TRUE(world.alive(entity));
    control().paused = false;
    play(5);
    EXPECT_LT(largest_step(heard.left), no_click);
    play(40);
    EXPECT_NEAR(seconds_heard(heard.left), 0.5, 0.015);
    EXPECT_FALSE(world.alive(entity));
}

TEST_P(SourcesInEitherWorld, APausedEntityIsHeld) {
    const Entity entity = world.spawn(AudioSource{.sound = steady(0.5)});
    play(10);
    world.add(entity, weft::Paused{});
    play(60);
    EXPECT_EQ(heard.left.back(), 0);
    world.remove<weft::Paused>(entity);
    play(40);
    EXPECT_NEAR(seconds_heard(heard.left), 0.5, 0.015);
}

TEST_P(SourcesInEitherWorld, AStolenLoopComesBackAndFarLoopsTakeNoVoice) {
    const AssetId hum = steady(1);
    for (int index = 0; index < 50; ++index)
        world.spawn(AudioSource{.sound = hum, .loop = true, .spatial = true}, Transform{.position = {9000, 0}});
    world.spawn(AudioSource{.sound = hum, .loop = true});
    play(5);
    EXPECT_EQ(audio().stats().voices, 1U);
    for (int time = 0; time < 2; ++time) audio().play(steady(0.2, 0), {.priority = 1});
    play(5);
    EXPECT_EQ(heard.left.back(), 0);
    play(15);
    EXPECT_EQ(heard.left.back(), 0.5F);
    EXPECT_LT(largest_step(heard.left), no_click);
}

TEST_P(SourcesInEitherWorld, ACopyIsASoundOfItsOwn) {
    const Entity first = world.spawn(AudioSource{.sound = steady(1, 0.25F)});
    play(5);
    const AudioSource copy = world.get<AudioSource>(first);
    world.spawn(copy);
    play(5);
    EXPECT_EQ(heard.left.back(), 0.5F);
}

TEST_P(SourcesInEitherWorld, AMissingFileEndsItAtOnce) {
    const Entity entity = world.spawn(AudioSource{.sound = "gone.ogg", .destroy_on_finish = true});
    play(2);
    EXPECT_FALSE(world.alive(entity));
    EXPECT_THAT(warnings(), testing::Contains(mentions("gone.ogg")));
}

TEST_P(SourcesInEitherWorld, AVolumeThatIsNotANumberNamesItsEntity) {
    const Entity entity = world.spawn(AudioSource{.sound = steady(1), .volume = NAN});
    EXPECT_THAT(error_from([&] { app.step(); }), mentions(weft::concat(entity), "volume is not a number"));
}

TEST_F(Sources, TheSoundCardNeverDecidesSimulationState) {
    const AudioSource source{
        .sound = put("a.ogg", tone(300, 0.5, 22'050), {vorbis, 1, 22'050}), .pitch = 1.5F, .destroy_on_finish = true};
    weft::App silent({.headless = true, .threads = 1});
    silent.assets().add_root(folder.path());
    weft::Simulation server;
    weft::add_scene_systems(server);
    weft::add_audio_systems(server);
    server.assets().add_root(folder.path());
    // More than there are voices for.
    for (World* world : {&app.world(), &silent.world(), &server.world()})
        for (int copy = 0; copy < 5; ++copy) world->spawn(source);

    for (int tick = 1; tick <= 25; ++tick) {
        app.step();
        heard.add(audio(), 0.2);
        silent.step();
        server.tick().value();
        EXPECT_EQ(app.world().size(), tick < 20 ? 5U : 0U) << tick;
        EXPECT_EQ(app.world().hash(), silent.world().hash());
        EXPECT_EQ(app.world().hash(), server.world().hash());
    }
    EXPECT_GT(peak(heard.left), 0.5F);
    EXPECT_THAT(warnings(), testing::IsEmpty());
}

TEST_F(Sources, ASoundShorterThanASlowFrameIsStillHeard) {
    spawn_in_tick(2, {.sound = steady(0.005), .destroy_on_finish = true});
    app.step_seconds(0.1);
    EXPECT_EQ(app.world().size(), 0U);
    play(5);
    EXPECT_DOUBLE_EQ(seconds_heard(heard.left), 0.005);
}

TEST_F(Sources, PlayOnStartPlaysOnceAcrossRewinds) {
    spawn_in_tick(5, {.sound = steady(0.25), .destroy_on_finish = true});
    play(40);
    for (const weft::Tick tick : {10U, 0U, 5U}) {
        control().seek(tick);
        play(40);
    }
    EXPECT_DOUBLE_EQ(seconds_heard(heard.left), 0.25);
}

TEST_F(Sources, ARewindToBeforeALoopSilencesItUntilItsTimeComesAgain) {
    spawn_in_tick(20, {.sound = steady(0.1), .loop = true});
    play(40);
    control().seek(0);
    play(10);
    EXPECT_EQ(heard.left.back(), 0);
    play(20);
    EXPECT_EQ(heard.left.back(), 0.5F);
    EXPECT_LT(largest_step(between(heard.left, 0.4, 2)), no_click);
}

TEST_F(Sources, APredictedShotSoundsOnceThoughItsTickRunsFiveTimesAndSoDoesOneThatACorrectionAdds) {
    const AudioSource shot{.sound = steady(0.5, 0.25F), .destroy_on_finish = true};
    const AudioSource other{.sound = steady(0.5, 0.125F), .destroy_on_finish = true};
    int run = 0;
    app.add_system(Phase::Update, [&](const weft::Time& time, weft::Commands commands) {
        if (time.tick != 1) return;
        // Each run gives the shot another handle and another place.
        for (int extra = 0; extra < run; ++extra) commands.spawn(Transform{});
        if (run >= 3) commands.spawn(other);
        commands.spawn(shot, Transform{.position = {float(run), 0}});
    });
    play(1);
    const weft::Snapshot before = app.simulation().snapshot();
    for (; run < 5; ++run) {
        app.simulation().restore(before);
        for (int tick = 0; tick < run; ++tick) app.simulation().tick().value();
        play(1);
    }
    play(60);
    double sum = 0;
    for (const float sample : heard.left) sum += sample;
    EXPECT_NEAR(sum / rate, 0.5 * 0.25 + 0.5 * 0.125, 1e-6);
    EXPECT_EQ(peak(heard.left), 0.375F);
}

TEST_F(Sources, ALoadedGameTakesItsLoopsUpWhereTheyWereAndRepeatsNoOneShot) {
    Samples rising(rate);
    for (std::size_t at = 0; at < rising.size(); ++at) rising[at] = float(at) / rate;
    weft::App earlier({.headless = true, .threads = 1});
    earlier.assets().add_root(folder.path());
    earlier.world().spawn(AudioSource{.sound = put("rising.wav", rising), .loop = true});
    earlier.world().spawn(AudioSource{.sound = steady(5)});
    earlier.step(90);
    weft::save_world(earlier.world(), folder / "game.json").value();

    app.step();
    ASSERT_TRUE(weft::load_world(app.world(), folder / "game.json"));
    app.simulation().load(app.world().snapshot());
    play(6);
    EXPECT_NEAR(heard.left.back(), 0.6, 0.02);
}

TEST_F(Sources, ASaveThatIsMergedInHasLoopsOfItsOwn) {
    const Entity first = app.world().spawn(AudioSource{.sound = steady(1, 0.25F), .loop = true});
    play(3);
    ASSERT_TRUE(weft::merge_bytes(app.world(), weft::world_to_bytes(app.world(), weft::SaveFormat::Binary).value()));
    play(3);
    EXPECT_EQ(heard.left.back(), 0.5F);
    app.world().destroy(first);
    play(3);
    EXPECT_EQ(heard.left.back(), 0.25F);
}

TEST_F(Sources, ALoopWhoseSavedTimeIsNonsenseJoinsInAtItsStart) {
    Samples rising(rate);
    for (std::size_t at = 0; at < rising.size(); ++at) rising[at] = float(at) / rate;
    const Entity entity = app.world().spawn(AudioSource{.sound = put("rising.wav", rising), .loop = true});
    play(1);
    for (const double seconds : {-0.5, double(NAN)}) {
        app.world().get<AudioSource>(entity).playback.seconds = seconds;
        audio().stop(Bus::Master);
        play(6);
        EXPECT_NEAR(heard.left.back(), 0.1, 0.001) << seconds;
    }
}

TEST_F(Sources, ASaveHoldsASourceBesideAnAnimationsCues) {
    app.world().spawn(AudioSource{.sound = steady(1)}, weft::Animation{.cues = {{"run", 2, "step"}}});
    play(3);
    const weft::Hash saved = app.world().hash();
    for (const weft::SaveFormat format : {weft::SaveFormat::Binary, weft::SaveFormat::Json}) {
        const auto bytes = weft::world_to_bytes(app.world(), format).value();
        play(3);
        ASSERT_TRUE(weft::world_from_bytes(app.world(), bytes));
        EXPECT_EQ(app.world().hash(), saved);
    }
    EXPECT_NE(weft::type_of<weft::Cue>().id, weft::type_of<weft::detail::Cue>().id);
    EXPECT_THAT(warnings(), testing::IsEmpty());
}

struct Shot {
    int index = 0;
};

/// With the journal on, and off.
struct SteadyFrames : Sources, testing::WithParamInterface<bool> {};
INSTANTIATE_TEST_SUITE_P(Journal, SteadyFrames, testing::Bool());

TEST_P(SteadyFrames, OfBurstyEventsSoundsAndAnimationsAllocateOnlyForTheJournalsSnapshots) {
    weft::AppOptions options{.rewind_budget = 0, .audio = unlimited, .headless = true, .threads = 1};
    if (!GetParam()) options.journal_budget = 0;
    weft::App game(options);
    game.assets().add_root(folder.path());
    folder.put("strip.json", R"({"grid": {"cell": 8, "columns": 3}, "events": {"1": "step"}})");
    const AssetId blip = steady(0.05, 0.01F);
    const AssetId track = put("track.ogg", tone(300, 60, 8000), {vorbis, 1, 8000});
    for (World* world : {&game.world(), &game.view()}) {
        world->spawn(AudioSource{.sound = blip, .loop = true, .spatial = true}, Transform{});
        world->spawn(weft::Animation{.sheet = "strip.json"});
    }
    const Entity bell = game.world().spawn(AudioSource{.sound = blip});
    game.add_system(Phase::Update, [=](const weft::Time& time, World& world, weft::EventWriter<Shot> shots) {
        if (time.tick % 10 == 0) world.get<AudioSource>(bell).play();
        for (int index = 0; index < (time.tick % 7 == 0 ? 20 : 0); ++index) shots.send({index});
    });
    game.add_system(Phase::Frame, [=](weft::EventReader<Shot> shots, Audio& sound) {
        for (const Shot& shot : shots) sound.play(blip, {.position = weft::Vec2{float(shot.index), 0}});
        sound.play_music(track);
    });

    Samples samples(2 * rate / 60);
    const auto ticks_that_allocate = [&](int frames) {
        std::vector<weft::Tick> ticks;
        for (int frame = 0; frame < frames; ++frame) {
            const std::size_t before = support::allocations;
            game.step();
            game.view().resource<Audio>().render(samples);
            if (support::allocations != before) ticks.push_back(game.simulation().ticks());
        }
        return ticks;
    };
    EXPECT_FALSE(ticks_that_allocate(600).empty());
    const std::vector<weft::Tick> snapshots{720, 840, 960, 1080, 1200};
    EXPECT_EQ(ticks_that_allocate(600), GetParam() ? snapshots : std::vector<weft::Tick>());
    EXPECT_GT(peak(samples), 0.1F);
}

TEST_F(Sources, APauseHoldsEffectsButNotMusicOrWhatIsPlayedMeanwhile) {
    audio().play(steady(5));
    audio().play_music(steady(5, 0.125F));
    play(5);
    control().paused = true;
    play(5);
    EXPECT_EQ(heard.left.back(), 0.125F);
    audio().play(steady(5, 0.25F));
    play(5);
    EXPECT_EQ(heard.left.back(), 0.375F);
    control().paused = false;
    play(5);
    EXPECT_EQ(heard.left.back(), 0.875F);

    audio().set_pauses_with_game(Bus::Music, true);
    control().paused = true;
    play(5);
    EXPECT_EQ(heard.left.back(), 0);
}

TEST_F(Sources, AHeadlessAppHasNoSoundAndSaysNothingButItsSourcesStillEnd) {
    weft::App headless({.headless = true, .threads = 1});
    headless.assets().add_root(folder.path());
    EXPECT_EQ(headless.view().resource<Audio>().play(steady(1)), weft::Voice::None);
    const Entity entity = headless.view().spawn(AudioSource{.sound = steady(0.5), .destroy_on_finish = true});
    headless.step(30);
    EXPECT_TRUE(headless.view().alive(entity));
    headless.step(2);
    EXPECT_FALSE(headless.view().alive(entity));
    EXPECT_THAT(warnings(), testing::IsEmpty());
}

} // namespace
} // namespace listening
