#include <weft/assets.hpp>

#include <support/captured_warnings.hpp>
#include <support/errors.hpp>
#include <support/eventually.hpp>
#include <support/scratch_folder.hpp>

#include <sys/stat.h>

#include <algorithm>
#include <array>

namespace {

namespace fs = std::filesystem;
using support::eventually, support::mentions, testing::ElementsAre, testing::IsEmpty, weft::LoadState;

/// Lines of text, none of which may be "bad".
weft::Result<std::string> decode_lines(std::span<const std::byte> bytes, std::string_view name) {
    const std::string text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    if (text == "throw") throw std::runtime_error("out of luck");
    const std::size_t bad = text.find("bad");
    if (bad == std::string::npos) return text;
    return weft::Error(weft::concat(name, ':', std::ranges::count(text.substr(0, bad), '\n') + 1, ": a bad line"));
}

class Live : public testing::Test {
protected:
    weft::Live<std::string> load(weft::AssetId id) const {
        return weft::load_live<std::string>(assets, id, decode_lines, "doing without");
    }

    support::CapturedWarnings warnings;
    support::ScratchFolder folder;
    weft::Assets assets{{folder.path()}};
};

TEST_F(Live, ByDefaultAFileIsReadyAtOnceAndIsLoadedOnlyOnce) {
    folder.put("a.txt", "one");
    const auto file = load("a.txt");
    EXPECT_EQ(file.state(), LoadState::Ready);
    EXPECT_EQ(*file.get(), "one");
    EXPECT_EQ(load("./a.txt").get(), file.get());
    EXPECT_THAT(assets.records(), IsEmpty());
}

TEST_F(Live, ASlowFileHoldsUpNobodyInTheBackground) {
    // A pipe has nothing to read until it is written.
    ASSERT_EQ(mkfifo((folder / "slow.txt").c_str(), 0600), 0);
    folder.put("quick.txt", "quick");
    assets.set_live_options({.background = true});
    const auto slow = load("slow.txt");
    EXPECT_EQ(*load("quick.txt").wait(), "quick");
    EXPECT_EQ(slow.state(), LoadState::Loading);
    EXPECT_EQ(slow.get(), nullptr);
    EXPECT_EQ(assets.progress().fraction(), 0.5F);

    folder.put("slow.txt", "at last");
    assets.wait();
    EXPECT_EQ(*slow.get(), "at last");
    EXPECT_TRUE(assets.progress().finished());
}

TEST_F(Live, AnEditOfTheSameSizeInTheSameInstantIsSeen) {
    folder.put("a.txt", "0");
    const auto file = load("a.txt");
    const auto first = file.get();
    for (int edit = 1; edit < 10; ++edit) {
        folder.put("a.txt", std::to_string(edit));
        assets.reload_changed();
        ASSERT_EQ(*file.get(), std::to_string(edit));
    }
    assets.reload_changed();
    EXPECT_EQ(file.version(), 10U);
    EXPECT_EQ(*first, "0");
}

TEST_F(Live, ABrokenOrDeletedFileKeepsItsLastGoodVersionAndIsLoggedOnce) {
    folder.put("a.txt", "good");
    const auto file = load("a.txt");
    folder.put("a.txt", "fine\nfine\nbad");
    assets.reload_changed();
    assets.reload_changed();
    EXPECT_THAT(warnings.take(), ElementsAre(mentions("a.txt:3: a bad line", "last good version")));
    fs::remove(folder / "a.txt");
    assets.reload_changed();
    EXPECT_THAT(warnings.take(), ElementsAre(mentions("a.txt: no such file", "last good version")));
    EXPECT_EQ(*file.get(), "good");
    EXPECT_EQ(file.state(), LoadState::Ready);

    folder.put("a.txt", "mended");
    assets.reload_changed();
    EXPECT_EQ(*file.get(), "mended");
    EXPECT_EQ(file.error(), "");
}

TEST_F(Live, ADecoderThatThrowsFailsItsFileAlone) {
    folder.put("a.txt", "throw");
    assets.set_live_options({.background = true});
    const auto file = load("a.txt");
    assets.wait();
    EXPECT_EQ(file.state(), LoadState::Failed);
    EXPECT_THAT(warnings.take(), ElementsAre(mentions("a.txt", "out of luck", "; doing without")));
}

TEST_F(Live, TheWatcherSeesAFileAppearChangeAndBeRenamedOver) {
    assets.set_live_options({.background = true, .watch = true});
    const auto file = load("a.txt");
    ASSERT_EQ(file.wait(), nullptr);
    const auto becomes = [&](std::string_view text) {
        return eventually([&] { return file.get() && *file.get() == text; });
    };
    folder.put("a.txt", "one");
    EXPECT_TRUE(becomes("one"));
    folder.put("a.txt", "two");
    EXPECT_TRUE(becomes("two"));
    folder.put("a.txt.new", "six");
    fs::rename(folder / "a.txt.new", folder / "a.txt");
    EXPECT_TRUE(becomes("six"));
}

TEST_F(Live, AReloadNeverChangesWhatATickReads) {
    folder.put("a.txt", "one");
    const weft::Hash before = assets.read("a.txt")->hash;
    const auto file = load("a.txt");
    folder.put("a.txt", "two");
    assets.reload_changed();
    EXPECT_EQ(*file.get(), "two");
    EXPECT_EQ(assets.read("a.txt")->hash, before);
}

TEST_F(Live, AnUnloadedFileIsNoLongerFollowedAndLoadsAfresh) {
    folder.put("a.txt", "one");
    const auto file = load("a.txt");
    assets.unload("a.txt");
    folder.put("a.txt", "two");
    assets.reload_changed();
    EXPECT_TRUE(file.unloaded());
    EXPECT_EQ(*file.get(), "one");
    EXPECT_EQ(*load("a.txt").get(), "two");
}

TEST_F(Live, AHandleOutlivesItsAssetsEvenIfItsLoadHadNotBegun) {
    std::array<weft::Live<std::string>, 50> files;
    for (std::size_t i = 0; i < files.size(); ++i) folder.put(std::to_string(i), std::to_string(i));
    assets.set_live_options({.background = true, .watch = true});
    for (std::size_t i = 0; i < files.size(); ++i) files[i] = load(std::to_string(i));
    assets = weft::Assets();
    for (std::size_t i = 0; i < files.size(); ++i) EXPECT_EQ(*files[i].wait(), std::to_string(i));
}

TEST_F(Live, APathThatDiffersOnlyInCaseOrSlashesSaysSo) {
    folder.put("Art/Élan.PNG", "");
    folder.put("unzipped\\ship.png", "");
    EXPECT_THAT(load("art/élan.png").error(), testing::EndsWith("'Art/Élan.PNG', which differs only in letter case"));
    EXPECT_THAT(load("unzipped/ship.png").error(), mentions("'unzipped\\ship.png', which differs only in slashes"));
    EXPECT_THAT(weft::read_file(folder / "art\\Élan.PNG").error().what(), mentions("letter case and slashes"));
    EXPECT_THAT(load("Art/other.png").error(), testing::Not(mentions("differs")));
    EXPECT_EQ(load("Art\\Élan.PNG").state(), LoadState::Ready);
}

} // namespace
