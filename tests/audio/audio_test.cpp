#include "listening.hpp"

#include <support/errors.hpp>

#include <fstream>
#include <thread>

namespace listening {
namespace {

using support::error_from, support::mentions;
using testing::ElementsAre, testing::IsEmpty;
using weft::AssetId, weft::Audio, weft::Bus, weft::DVec3, weft::LoopPoints, weft::Vec2, weft::Voice;

class Mixing : public Listening {
protected:
    /// The left channel's level a moment from now.
    float level() { return record(audio, 0.05).left.back(); }

    Recording heard_from(const weft::SoundOptions& options, int channels = 1) {
        const AssetId id = put(weft::concat(channels, ".wav"), tone(500, 1), {.channels = channels});
        const Voice voice = audio.play(id, options);
        Recording heard = record(audio, 0.1);
        audio.stop(voice);
        record(audio, 0.1);
        return heard;
    }

    [[nodiscard]] std::string bytes_of(std::string_view name) const {
        std::ifstream file(folder / name, std::ios::binary);
        return {std::istreambuf_iterator<char>(file), {}};
    }

    void expect_loop(AssetId id, LoopPoints loop, double seconds) {
        const Samples file = read_sound(folder / id.path());
        if (loop.end == 0) loop.end = file.size();
        const Samples heard = record(audio, seconds).left;
        audio.stop(Bus::Master);
        record(audio, 0.1);
        for (std::size_t at = 0, frame = 0; at < heard.size(); ++at) {
            if (std::abs(heard[at] - file[frame]) > 1e-6F) FAIL() << id.path() << " differs at sample " << at;
            if (++frame == loop.end) frame = loop.start;
        }
        EXPECT_EQ(audio.stats().starved, 0U);
    }

    weft::Assets assets{std::vector{folder.path()}};
    Audio audio{assets, unlimited};
};

using SoundFiles = Mixing;
using Loops = Mixing;
using Music = Mixing;
using Positions = Mixing;

TEST_F(Mixing, AStereoSoundComesOutAsItWentInAndThenEnds) {
    Samples expected = noise(30'011);
    const Voice voice = audio.play(put("noise.wav", expected));
    EXPECT_TRUE(audio.playing(voice));
    const Recording heard = record(audio, 1);
    expected.resize(rate);
    EXPECT_TRUE(heard.left == expected);
    EXPECT_TRUE(heard.right == expected);
    EXPECT_FALSE(audio.playing(voice));
    EXPECT_EQ(audio.stats().voices, 0U);
}

TEST_F(Mixing, SamplesDoNotDependOnHowTheCallsAreCutUp) {
    Audio other(assets, unlimited);
    const AssetId id = put("tone.wav", tone(300, 1, 22'050), {.rate = 22'050});
    for (Audio* each : {&audio, &other}) each->play(id, {.pitch = 1.3F, .fade_in = 0.2F});
    Recording pieces;
    for (int piece = 0; piece < 1000; ++piece) pieces.add(other, 13.0 / rate);
    EXPECT_GT(peak(pieces.left), 0.4F);
    EXPECT_TRUE(pieces.left == record(audio, 13'000.0 / rate).left);
}

TEST_F(Mixing, PitchChangesFrequencyAndLength) {
    audio.play(put("tone.wav", tone(440, 1)), {.volume = 0.5F, .pitch = 2});
    const Samples heard = record(audio, 1).left;
    EXPECT_NEAR(level_at(between(heard, 0, 0.5), 880), 0.25, 0.005);
    EXPECT_EQ(peak(between(heard, 0.51, 1)), 0);
}

TEST_F(Mixing, TheHighestPitchDoesNotStarve) {
    audio.play(steady(0.01), {.pitch = 1000, .loop = true});
    EXPECT_NEAR(seconds_heard(record(audio, 1).left), 1, 0.001);
    EXPECT_EQ(audio.stats().starved, 0U);
}

TEST_F(Mixing, StoppingMakesNoClick) {
    const Voice voice = audio.play(steady(2));
    Recording heard = record(audio, 0.1);
    audio.stop(voice);
    EXPECT_FALSE(audio.playing(voice));
    heard.add(audio, 0.1);
    EXPECT_EQ(heard.left.front(), 0.5F);
    EXPECT_LT(largest_step(heard.left), no_click);
    EXPECT_EQ(peak(between(heard.left, 0.115, 0.2)), 0);
}

TEST_F(Mixing, FadesTakeTheirTime) {
    const Voice voice = audio.play(steady(5), {.fade_in = 1});
    EXPECT_NEAR(record(audio, 0.5).left.back(), 0.5 * std::sqrt(0.5), 0.005);
    EXPECT_EQ(record(audio, 0.6).left.back(), 0.5F);
    audio.set_volume(voice, 2, 1);
    EXPECT_NEAR(record(audio, 0.5).left.back(), 0.75, 0.005);
    EXPECT_EQ(record(audio, 0.6).left.back(), 1);
    audio.stop(voice, 1);
    EXPECT_NEAR(seconds_heard(record(audio, 2).left), 1, 0.01);
}

TEST_F(Mixing, APauseMakesNoClickAndKeepsThePlace) {
    const Voice voice = audio.play(steady(0.5));
    Recording heard = record(audio, 0.1);
    audio.set_paused(voice, true);
    heard.add(audio, 1);
    EXPECT_EQ(heard.left.back(), 0);
    EXPECT_TRUE(audio.playing(voice));
    audio.set_paused(voice, false);
    EXPECT_LT(largest_step(heard.add(audio, 0.2).left), no_click);
    EXPECT_NEAR(seconds_heard(heard.add(audio, 1).left), 0.5, 0.015);
}

TEST_F(Mixing, StartingInTheMiddleFadesIn) {
    audio.play(steady(1), {.start = 0.75});
    const Samples heard = record(audio, 1).left;
    EXPECT_EQ(heard.front(), 0);
    EXPECT_LT(largest_step(between(heard, 0, 0.2)), no_click);
    EXPECT_NEAR(seconds_heard(heard), 0.25, 0.005);
}

TEST_F(Mixing, BusesScaleMutePauseAndStopOnlyTheirOwn) {
    audio.play(steady(5, 0.25F));
    audio.play(steady(5), {.bus = Bus::Speech});
    EXPECT_FLOAT_EQ(level(), 0.75F);
    audio.set_volume(Bus::Speech, 0.5F);
    EXPECT_FLOAT_EQ(level(), 0.5F);
    audio.set_volume(Bus::Master, 0.5F);
    EXPECT_FLOAT_EQ(level(), 0.25F);
    audio.set_muted(Bus::Speech, true);
    EXPECT_FLOAT_EQ(level(), 0.125F);
    EXPECT_EQ(audio.volume(Bus::Speech), 0.5F);
    audio.set_muted(Bus::Speech, false);
    audio.set_paused(Bus::Effects, true);
    EXPECT_FLOAT_EQ(level(), 0.125F);
    audio.stop(Bus::Speech);
    EXPECT_EQ(level(), 0);
    audio.set_paused(Bus::Effects, false);
    EXPECT_FLOAT_EQ(level(), 0.125F);
}

TEST_F(Mixing, ABusMutedBeforehandLetsNothingThrough) {
    audio.set_muted(Bus::Master, true);
    audio.play(steady(1));
    EXPECT_EQ(peak(record(audio, 0.1).left), 0);
}

TEST_F(Mixing, StealingTakesTheLowestThenTheOldestAndMakesNoClick) {
    audio = Audio(assets, {.output = weft::AudioOutput::Loopback, .voices = 3, .limiter = false});
    const AssetId quiet = steady(5, 0);
    const Voice high = audio.play(quiet, {.priority = 1});
    const Voice older = audio.play(steady(5));
    const Voice newer = audio.play(quiet);
    Recording heard = record(audio, 0.1);

    EXPECT_EQ(audio.play(quiet, {.priority = -1}), Voice::None);
    EXPECT_TRUE(audio.playing(audio.play(quiet)));
    EXPECT_TRUE(audio.playing(high) && audio.playing(newer));
    EXPECT_FALSE(audio.playing(older));
    heard.add(audio, 0.1);
    EXPECT_EQ(heard.left.front(), 0.5F);
    EXPECT_EQ(heard.left.back(), 0);
    EXPECT_LT(largest_step(heard.left), no_click);
    EXPECT_EQ(audio.stats().stolen, 1U);
    EXPECT_EQ(audio.stats().refused, 1U);
}

TEST_F(Mixing, AFloodOfSoundsKeepsToTheLimitAndSparesLoopsAndMusic) {
    const Voice music = audio.play_music(steady(1, 0));
    const Voice loop = audio.play(steady(1, 0), {.loop = true});
    const AssetId id = steady(1, 0.01F);
    for (int frame = 0; frame < 10; ++frame) {
        for (int shot = 0; shot < 1000; ++shot) audio.play(id);
        record(audio, 1.0 / 60);
    }
    EXPECT_NEAR(level(), 0.63, 1e-4);
    EXPECT_TRUE(audio.playing(music) && audio.playing(loop));
}

TEST_F(Mixing, ManyLongFadesKeepNoNewSoundWaiting) {
    audio = Audio(assets, {.output = weft::AudioOutput::Loopback, .voices = 2, .limiter = false});
    const std::array<AssetId, 2> quiet{steady(1, 0), steady(2, 0)};
    for (std::size_t index = 0; index < 30; ++index) {
        const Voice voice = audio.play(quiet[0], {.loop = true});
        audio.play_music(quiet[index % 2], {.cross_fade = 60});
        record(audio, 0.05);
        audio.stop(voice, 60);
    }
    audio.play(steady(1));
    EXPECT_EQ(record(audio, 0.01).left.front(), 0.5F);
}

TEST_F(Mixing, TheLimiterHoldsALoudMixAndLeavesAQuietOne) {
    audio = Audio(assets, {.output = weft::AudioOutput::Loopback});
    const AssetId id = put("tone.wav", tone(500, 1));
    audio.play(id);
    EXPECT_NEAR(level_at(between(record(audio, 1.1).left, 0.5, 1), 500), 0.5, 0.02);
    for (int copy = 0; copy < 20; ++copy) audio.play(id);
    EXPECT_THAT(peak(record(audio, 1).left), testing::AllOf(testing::Gt(0.7F), testing::Le(1.001F)));
}

TEST_F(Mixing, ManyOutputsMixSideBySideOnThreads) {
    const AssetId id = steady(1);
    std::array<float, 4> levels{};
    std::vector<std::jthread> threads;
    threads.reserve(levels.size());
    for (std::size_t index = 0; index < levels.size(); ++index) {
        threads.emplace_back([&, index] {
            Audio own(assets, unlimited);
            own.play(id, {.volume = float(index)});
            levels[index] = record(own, 0.5).left.back();
        });
    }
    threads.clear();
    EXPECT_THAT(levels, ElementsAre(0, 0.5F, 1, 1.5F));
}

TEST_F(Mixing, MisuseThrowsWithOrWithoutAnOutput) {
    Audio silent(assets, {.output = weft::AudioOutput::None});
    for (Audio* each : {&audio, &silent}) {
        EXPECT_THAT(error_from([&] { each->play("a.wav", {.volume = NAN}); }), mentions("volume", "not a number"));
        EXPECT_THAT(error_from([&] { each->set_pitch(Voice::None, NAN); }), mentions("pitch"));
        EXPECT_THAT(error_from([&] { each->play("a.wav", {.falloff = weft::Falloff{9, 3}}); }), mentions("9 to 3"));
        EXPECT_THAT(error_from([&] { each->set_volume(Bus{40}, 1); }), mentions("no bus 40"));
        EXPECT_THAT(error_from([&] { each->set_listener(weft::Listener3{.forward = {0, 2, 0}}); }),
                    mentions("parallel"));
    }
    EXPECT_THAT(error_from([&] { record(silent, 1); }), mentions("Loopback"));
    EXPECT_THAT(error_from([&] { audio = Audio(assets, {.voices = 0}); }), mentions("voices is 0", "1024"));
}

TEST_F(SoundFiles, EveryFormatPlaysAtItsPitchLevelAndLength) {
    const std::vector<FileOptions> kinds{{SF_FORMAT_WAV | SF_FORMAT_PCM_U8, 1, 8000},
                                         {SF_FORMAT_WAV | SF_FORMAT_PCM_16, 2, 44'100},
                                         {SF_FORMAT_WAVEX | SF_FORMAT_PCM_24, 2, 192'000},
                                         {SF_FORMAT_WAV | SF_FORMAT_IMA_ADPCM, 1, 22'050},
                                         {float_wav, 1, 12'345},
                                         {flac, 2, 96'000},
                                         {vorbis, 1, 22'050},
                                         {vorbis, 2, 44'100},
                                         {SF_FORMAT_OGG | SF_FORMAT_OPUS, 2, 48'000},
                                         {mp3, 1, 32'000},
                                         {mp3, 2, 44'100}};
    for (const FileOptions& kind : kinds) {
        // The name says nothing of the format.
        const AssetId id = put(weft::concat(kind.format, '_', kind.rate), tone(500, 0.5, kind.rate), kind);
        SCOPED_TRACE(id.path());
        audio.play(id);
        const Recording heard = record(audio, 0.7);
        const double expected = kind.channels == 1 ? 0.298 : 0.5;
        EXPECT_NEAR(level_at(between(heard.left, 0.1, 0.4), 500), expected, 0.015);
        EXPECT_NEAR(level_at(between(heard.right, 0.1, 0.4), 500), expected, 0.015);
        EXPECT_GT(peak(between(heard.left, 0.49, 0.5)), 0.2F);
        EXPECT_LT(peak(between(heard.left, 0.52, 0.7)), 0.01F);
    }
    EXPECT_THAT(warnings(), IsEmpty());
}

TEST_F(SoundFiles, ABadFileIsNamedOnceWithItsFault) {
    put("good.flac", noise(rate), {flac});
    put("long.flac", noise(12 * 8000), {flac, 1, 8000});
    put("good.ogg", noise(rate), {vorbis});
    folder.put("cut.flac", bytes_of("good.flac").substr(0, 20'000));
    folder.put("cut_long.flac", bytes_of("long.flac").substr(0, 20'000));
    folder.put("cut.ogg", bytes_of("good.ogg").substr(0, 300));
    folder.put("empty.wav", "");
    folder.put("page.mp3", "<!doctype html><title>Not found</title>");
    folder.put("pointer.ogg", "version https://git-lfs.github.com/spec/v1\n");
    folder.put("song.m4a", std::string("\0\0\0 ftypM4A \0\0\0\0", 16));
    put("surround.wav", noise(100), {.channels = 6});
    put("slow.wav", noise(100), {.rate = 10});
    put("nothing.wav", {});

    const std::vector<std::pair<std::string, std::string>> faults{
        {"cut.flac", "cut short"},     {"cut_long.flac", "cut short"}, {"cut.ogg", "cut short"},
        {"empty.wav", "is empty"},     {"page.mp3", "not a WAV"},      {"pointer.ogg", "git lfs pull"},
        {"song.m4a", "M4A files"},     {"surround.wav", "6 channels"}, {"slow.wav", "rate is 10 Hz"},
        {"nothing.wav", "no samples"}, {"missing.wav", folder.path()}};
    std::size_t count = 0;
    for (const auto& [name, fault] : faults) {
        EXPECT_EQ(audio.play(name), Voice::None) << name;
        EXPECT_EQ(audio.play_music(name), Voice::None) << name;
        ASSERT_EQ(warnings().size(), ++count) << name;
        EXPECT_THAT(warnings().back(), mentions(name, fault));
    }
    EXPECT_EQ(peak(record(audio, 0.1).left), 0);
}

TEST_F(SoundFiles, AnOggFileThatEndsAnywhereInItsHeadersIsRefused) {
    put("good.ogg", noise(rate), {vorbis});
    std::size_t count = 0;
    // The first page has 58 bytes.
    for (const std::size_t size : {4, 27, 40, 58, 60, 85, 90, 2000}) {
        const std::string name = weft::concat(size, ".ogg");
        folder.put(name, bytes_of("good.ogg").substr(0, size));
        EXPECT_EQ(audio.play(name), Voice::None) << name;
        ASSERT_EQ(warnings().size(), ++count) << name;
        EXPECT_THAT(warnings().back(), mentions(name, "ends in its headers"));
    }
}

TEST_F(SoundFiles, AFileThatIsCutShortIsNamedOnceAndPlaysWhatItHas) {
    std::size_t count = 0;
    for (const int format : {SF_FORMAT_WAV | SF_FORMAT_PCM_16, vorbis, mp3}) {
        for (const int seconds : {4, 24}) {
            const std::string name = weft::concat("cut", format, '_', seconds);
            const AssetId whole = put(name + "_whole", noise(frames_in(seconds, 16'000)), {format, 1, 16'000});
            const std::string bytes = bytes_of(whole.path());
            audio.preload(whole);
            folder.put(name, bytes.substr(0, bytes.size() * 3 / 4));
            for (int time = 0; time < 2; ++time) audio.play(name);
            EXPECT_GT(peak(between(record(audio, 1).left, 0.9, 1)), 0.1F) << name;
            audio.stop(Bus::Master);
            ASSERT_EQ(warnings().size(), ++count) << name;
            EXPECT_THAT(warnings().back(), mentions(name + ':', "cut short"));
        }
    }
}

TEST_F(SoundFiles, FilesWrittenToAPipeStateNoLengthAndStillPlay) {
    put("whole.wav", Samples(4800, 0.5F), {SF_FORMAT_WAV | SF_FORMAT_PCM_16});
    put("whole.flac", Samples(4800, 0.5F), {flac});
    folder.put("piped.wav", bytes_of("whole.wav").replace(4, 4, 4, '\xff').replace(40, 4, 4, '\xff'));
    folder.put("piped.flac", bytes_of("whole.flac").replace(22, 4, 4, '\0'));
    for (const char* name : {"piped.wav", "piped.flac"}) {
        audio.play(name);
        EXPECT_DOUBLE_EQ(seconds_heard(record(audio, 0.2).left), 0.1) << name;
    }
    EXPECT_THAT(warnings(), IsEmpty());
}

TEST_F(SoundFiles, AnMp3WithPaddingInFrontOrNoStatedLengthPlaysWhole) {
    for (const FileOptions& kind : {FileOptions{mp3, 2, 44'100}, {mp3, 1, 48'000}, {mp3, 2, 22'050}, {mp3, 1, 8000}}) {
        // Its first frames are far larger than the rest, so a guess from them falls short.
        Samples samples = tone(500, 3, kind.rate);
        std::ranges::copy(noise(frames_in(0.2, kind.rate)), samples.begin());
        put("whole.mp3", samples, kind);
        const std::string whole = bytes_of("whole.mp3");
        ASSERT_LT(whole.find("Xing"), 40U);
        const std::string bare = whole.substr(whole.find(whole.substr(0, 2), 100));
        const std::string tag = std::string("ID3\3\0\0\0\0\0\4", 10) + std::string(500, '\0');
        for (const std::string& bytes : {bare, tag + bare, tag + whole, whole.substr(50)}) {
            const std::string name = weft::concat(kind.rate, '_', bytes.size(), ".mp3");
            folder.put(name, bytes);
            audio.play(name);
            const Samples heard = record(audio, 3.5).left;
            EXPECT_GT(peak(between(heard, 2.95, 3)), 0.25F) << name;
            EXPECT_EQ(peak(between(heard, 3.3, 3.5)), 0) << name;
        }
    }
}

TEST_F(SoundFiles, ASampleThatIsNotANumberIsSilence) {
    audio.play(put("wild.wav", {0.5F, NAN, INFINITY, 0.25F}));
    EXPECT_THAT(between(record(audio, 0.01).left, 0, 5.0 / rate), ElementsAre(0.5F, 0, 0, 0.25F, 0));
}

TEST_F(SoundFiles, ALoopFollowsItsFileAndKeepsTheLastGoodVersion) {
    audio.play(put("hum.wav", Samples(1000, 0.5F)), {.loop = true});
    Recording heard = record(audio, 0.1);
    put("hum.wav", Samples(700, 0.25F));
    assets.reload_changed();
    EXPECT_EQ(heard.add(audio, 0.1).left.back(), 0.25F);
    folder.put("hum.wav", "RIFF");
    assets.reload_changed();
    EXPECT_EQ(heard.add(audio, 1).left.back(), 0.25F);
    EXPECT_LT(largest_step(heard.left), no_click);
    EXPECT_THAT(warnings(), ElementsAre(mentions("hum.wav", "last good version")));
}

TEST_F(SoundFiles, ASoundLoadedInTheBackgroundIsHeardWhole) {
    assets.set_live_options({.background = true});
    EXPECT_TRUE(audio.playing(audio.play(steady(0.25))));
    Recording heard = record(audio, 0.01);
    assets.wait();
    EXPECT_DOUBLE_EQ(seconds_heard(heard.add(audio, 0.5).left), 0.25);
}

TEST_F(Loops, ALoopFromSample137RepeatsSampleForSample) {
    const AssetId id = put("noise.wav", noise(1000));
    for (const LoopPoints loop : {LoopPoints{137}, LoopPoints{137, 611}, LoopPoints{137, 138}}) {
        audio.play(id, {.loop = true, .loop_points = loop});
        expect_loop(id, loop, 1);
    }
}

TEST_F(Loops, AStreamLoopsSampleForSampleInEveryFormat) {
    const Samples samples = noise(frames_in(11.5));
    for (const int format : {float_wav, flac, vorbis, mp3}) {
        const AssetId id = put(weft::concat(format), samples, {format});
        for (const auto& [loop, seconds] :
             {std::pair{LoopPoints{137}, 23.5}, {LoopPoints{50'001, 540'007}, 12}, {LoopPoints{70'003, 71'000}, 2}}) {
            audio.play_music(id, {.loop_points = loop});
            expect_loop(id, loop, seconds);
        }
    }
}

TEST_F(Loops, AFileMayNameItsOwn) {
    audio.play_music(put("sampler.wav", noise(1000), {.sampler_loop = LoopPoints{137, 900}}));
    expect_loop("sampler.wav", {137, 900}, 0.2);

    // libsndfile writes no such tags, so they take the place of a comment that is as long.
    put("plain.flac", noise(1000), {.format = flac, .comment = std::string(23, 'x')});
    std::string bytes = bytes_of("plain.flac");
    const std::string tags("\x0d\0\0\0LoopStart=137\x0e\0\0\0LOOPLENGTH=500", 35);
    const std::size_t comment = bytes.find(std::string(23, 'x')) - 12;
    ++bytes[comment - 4];
    folder.put("tagged.flac", bytes.replace(comment, tags.size(), tags));
    audio.play_music("tagged.flac");
    expect_loop("tagged.flac", {137, 637}, 0.2);
}

TEST_F(Loops, PointsThatDoNotFitAreReportedOnceAndAllOfItLoops) {
    const AssetId id = put("noise.wav", noise(1000));
    for (int time = 0; time < 2; ++time) {
        audio.play(id, {.loop = true, .loop_points = LoopPoints{137, 5000}});
        expect_loop(id, {}, 0.2);
    }
    EXPECT_THAT(warnings(), ElementsAre(mentions("noise.wav", "137 to 5000", "1000 frames")));
}

TEST_F(Music, ACrossFadeKeepsItsPowerAndEndsTheOldTrack) {
    const Voice first = audio.play_music(put("low.wav", tone(300, 1)));
    record(audio, 0.5);
    const AssetId high = put("high.wav", tone(700, 1));
    const Voice second = audio.play_music(high, {.cross_fade = 2});
    EXPECT_FALSE(audio.playing(first));
    const Samples heard = record(audio, 3).left;
    for (const double from : {0.2, 0.95, 1.7}) {
        const Samples part = between(heard, from, from + 0.1);
        EXPECT_NEAR(std::hypot(level_at(part, 300), level_at(part, 700)), 0.5, 0.01) << from;
    }
    EXPECT_NEAR(level_at(between(heard, 0.95, 1.05), 300), 0.354, 0.01);
    EXPECT_NEAR(level_at(between(heard, 2.1, 3), 300), 0, 1e-4);

    EXPECT_EQ(audio.play_music(high), second);
    audio.stop_music(0.25F);
    EXPECT_EQ(peak(between(record(audio, 1).left, 0.26, 1)), 0);
}

TEST_F(Music, AStreamStartsWhereItIsToldAndMayPlayOnce) {
    const AssetId id = put("long.ogg", tone(300, 12, 8000), {vorbis, 1, 8000});
    const Voice voice = audio.play_music(id, {.loop = false, .start = 7});
    const Samples heard = record(audio, 5.5).left;
    EXPECT_GT(peak(between(heard, 4.8, 4.9)), 0.25F);
    EXPECT_EQ(peak(between(heard, 5.1, 5.5)), 0);
    EXPECT_FALSE(audio.playing(voice));
}

TEST_F(Positions, In2DASoundIsPannedAcrossTheListenersReach) {
    audio.set_listener(weft::Listener{.position = {1000, 50}, .reach = 400});
    for (const int channels : {1, 2}) {
        const Recording middle = heard_from({.position = Vec2{1000, -100}}, channels);
        EXPECT_NEAR(peak(middle.left), 0.298, 0.005);
        EXPECT_NEAR(peak(middle.right), 0.298, 0.005);
        const Recording half = heard_from({.position = Vec2{1200, 50}}, channels);
        EXPECT_GT(peak(half.right), 2 * peak(half.left));
        EXPECT_GT(peak(half.left), 0.05F);
        const Recording edge = heard_from({.position = Vec2{600, 50}}, channels);
        EXPECT_NEAR(peak(edge.left), 0.5, 0.01);
        EXPECT_LT(peak(edge.right), 0.005F);
    }
    audio.set_listener(weft::Listener{.rotation = weft::math::pi / 2, .reach = 400});
    EXPECT_LT(peak(heard_from({.position = Vec2{0, 400}}).left), 0.005F);
}

TEST_F(Positions, ASoundDiesAwayWithDistance) {
    const auto level_from = [&](float distance) {
        return peak(heard_from({.position = Vec2{0, distance}, .falloff = weft::Falloff{100, 500}}).left);
    };
    const float full = level_from(0);
    EXPECT_GT(full, 0.25F);
    EXPECT_EQ(level_from(100), full);
    EXPECT_NEAR(level_from(200), full * 0.5 * 0.75, 1e-4);
    EXPECT_EQ(level_from(500), 0);
    EXPECT_EQ(level_from(NAN), 0);
}

TEST_F(Positions, In3DTheListenerTurnsAndFarFromTheOriginNothingIsLost) {
    const DVec3 head{1e12, 5, -1e12};
    audio.set_listener(weft::Listener3{.position = head});
    const Recording beside = heard_from({.position = head + DVec3{2, 0, 0}});
    EXPECT_NEAR(peak(beside.right), 0.5, 0.01);
    EXPECT_LT(peak(beside.left), 0.005F);
    EXPECT_NEAR(peak(heard_from({.position = head + DVec3{4, 0, 0}}).right), 0.245, 0.005);

    audio.set_listener(weft::Listener3{.position = head, .forward = {0, 0, 3}});
    const Recording turned = heard_from({.position = head + DVec3{2, 0, 0}});
    EXPECT_NEAR(peak(turned.left), 0.5, 0.01);
    EXPECT_LT(peak(turned.right), 0.005F);
}

// OpenAL reads its settings once in a process, so each of these runs in one of its own.
class SoundDevice : public Listening {
protected:
    SoundDevice() { GTEST_FLAG_SET(death_test_style, "threadsafe"); }

    /// Ends the process, which leaves the fixture no chance to tidy up.
    template <class Body>
    [[noreturn]] void run_with(const std::string& settings, const Body& body) {
        folder.put("alsoft.conf", settings);
        setenv("ALSOFT_CONF", (folder / "alsoft.conf").c_str(), 1);
        unsetenv("ALSOFT_DRIVERS");
        weft::log::set_sink(nullptr);
        body(weft::Assets(std::vector{folder.path()}));
        std::filesystem::remove_all(folder.path());
        std::_Exit(0);
    }
};

TEST_F(SoundDevice, WithNoneTheGameRunsSilentAndSaysSoOnce) {
    const auto body = [&](const weft::Assets& assets) {
        const AssetId id = steady(1);
        Audio audio(assets);
        while (audio.playing(audio.play(id))) std::this_thread::sleep_for(std::chrono::milliseconds(1));
        audio.play_music(id);
    };
    const std::string settings = "[general]\ndrivers=wave\n[wave]\nfile=" + (folder / "no/such.wav").string();
    EXPECT_EXIT(run_with(settings, body), testing::ExitedWithCode(0),
                "^[^\n]*no sound device could be opened, so the game is silent\n$");
}

TEST_F(SoundDevice, MusicGoesOnThroughAFrameOfASecondAndTheEndMakesNoClick) {
    const auto body = [&](const weft::Assets& assets) {
        const AssetId id = put("long.flac", Samples(frames_in(12), 0.5F), {flac});
        {
            Audio audio(assets, {.limiter = false});
            audio.play_music(id, {.fade_in = 0.05F});
            std::this_thread::sleep_for(std::chrono::milliseconds(1500));
        }
        const Samples heard = read_sound(folder / "out.wav");
        std::fprintf(stderr, "long %d, smooth %d, ended %d", seconds_heard(heard) > 1, largest_step(heard) < no_click,
                     !heard.empty() && heard.back() == 0);
    };
    const std::string settings =
        weft::concat("[general]\ndrivers=wave\nfrequency=48000\nchannels=stereo\nsample-type=float32\n[wave]\nfile=",
                     (folder / "out.wav").string());
    EXPECT_EXIT(run_with(settings, body), testing::ExitedWithCode(0), "^long 1, smooth 1, ended 1$");
}

} // namespace
} // namespace listening
