#include <weft/assets.hpp>

#include <support/errors.hpp>
#include <support/scratch_folder.hpp>

#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <thread>

namespace {

namespace fs = std::filesystem;
using support::mentions, support::ScratchFolder, weft::AssetId, weft::Assets;

std::span<const std::byte> bytes_of(std::string_view text) {
    return std::as_bytes(std::span(text));
}

std::string text_of(std::span<const std::byte> bytes) {
    std::string text;
    for (const std::byte byte : bytes) text += static_cast<char>(byte);
    return text;
}

static_assert(sizeof(AssetId) == 8 && std::is_trivially_copyable_v<AssetId>);

TEST(AssetId, SpellingsOfOnePathAreOneAsset) {
    for (const char* spelling : {"art/ship.png", "./art//ship.png", "art\\ship.png", "art/old/../ship.png"}) {
        EXPECT_EQ(AssetId(spelling).path(), "art/ship.png");
        EXPECT_EQ(AssetId(spelling).hash(), weft::hash_text("art/ship.png"));
    }
    EXPECT_NE(AssetId("Ship.png"), AssetId("ship.png"));
}

TEST(AssetId, SurvivesATripThroughTextAsDoesNone) {
    EXPECT_EQ(AssetId::from_text(AssetId("é/b.png").to_text()), AssetId("é/b.png"));
    EXPECT_EQ(AssetId().to_text(), "");
    EXPECT_FALSE(AssetId::from_text(""));
}

TEST(Assets, ByDefaultSearchesBesideTheProgramThenTheWorkingFolder) {
    const fs::path beside = fs::read_symlink("/proc/self/exe").parent_path() / "assets";
    EXPECT_THAT(Assets().roots(), testing::ElementsAre(beside / "assets_tests", beside, fs::current_path()));
}

TEST(Assets, TheRootAddedLastWins) {
    const ScratchFolder folder;
    folder.put("base/a.txt", "base");
    folder.put("base/b.txt", "only base");
    folder.put("mod/a.txt", "mod");
    Assets assets({folder / "base"});
    assets.add_root(folder / "mod");
    EXPECT_EQ(text_of(assets.read("a.txt")->bytes), "mod");
    EXPECT_EQ(text_of(assets.read("b.txt")->bytes), "only base");
}

TEST(Assets, AMissingFileNamesTheRootsAndIsFoundOnceItExists) {
    const ScratchFolder folder;
    const Assets assets({folder / "one", folder / "two"});
    EXPECT_THAT(assets.read("a.txt").error().what(), mentions("a.txt: no such file", "/one", "/two"));
    EXPECT_THAT(assets.read({}).error().what(), mentions("names no file"));
    folder.put("two/a.txt", "here");
    EXPECT_TRUE(assets.read("a.txt"));
}

TEST(Assets, WhatWasReadNeverChangesAndIsListedByPath) {
    const ScratchFolder folder;
    folder.put("b.txt", "first");
    folder.put("a.txt", "");
    const Assets assets({folder.path()});
    ASSERT_TRUE(assets.read("b.txt"));
    ASSERT_TRUE(assets.read("a.txt"));
    folder.put("b.txt", "second");
    EXPECT_EQ(text_of(assets.read("b.txt")->bytes), "first");
    EXPECT_THAT(assets.records(), testing::ElementsAre(weft::AssetRecord{"a.txt", weft::hash_bytes({})},
                                                       weft::AssetRecord{"b.txt", weft::hash_text("first")}));
}

TEST(Assets, RacingThreadsShareOneCopy) {
    const ScratchFolder folder;
    folder.put("raced.txt", std::string(100'000, 'x'));
    const Assets assets({folder.path()});
    std::array<const std::byte*, 4> seen{};
    {
        std::vector<std::jthread> threads;
        threads.reserve(seen.size());
        for (auto& data : seen) threads.emplace_back([&] { data = assets.read("raced.txt")->bytes.data(); });
    }
    EXPECT_THAT(seen, testing::Each(assets.read("raced.txt")->bytes.data()));
}

TEST(Files, AFailedReadNamesTheFileAndTheCause) {
    const ScratchFolder folder;
    folder.put("five", "12345");
    EXPECT_THAT(weft::read_file(folder / "gone").error().what(), mentions("gone: no such file"));
    EXPECT_THAT(weft::read_file(folder.path()).error().what(), mentions("is a folder"));
    EXPECT_THAT(weft::read_file(folder / "five", 4).error().what(), mentions("five", "5 bytes", "limit is 4"));
    EXPECT_EQ(text_of(*weft::read_file(folder / "five", 5)), "12345");
}

TEST(Files, APipeIsWrittenInPlaceAndReadToItsEnd) {
    const ScratchFolder folder;
    ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
    const std::string sent(200'000, 'p');
    const std::jthread writer([&] { EXPECT_TRUE(weft::write_file(folder / "pipe", bytes_of(sent))); });
    EXPECT_EQ(text_of(*weft::read_file(folder / "pipe")), sent);
}

TEST(Assets, APipeIsRefusedAndNotWaitedFor) {
    const ScratchFolder folder;
    ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
    EXPECT_STREQ(Assets({folder.path()}).read("pipe").error().what(), "pipe: is a pipe or a device, not a file");
}

TEST(Files, WritingThroughALinkKeepsTheLinkAndThePermissions) {
    const ScratchFolder folder;
    folder.put("real", "old");
    fs::permissions(folder / "real", fs::perms::owner_all);
    fs::create_symlink("real", folder / "link");
    ASSERT_TRUE(weft::write_file(folder / "link", bytes_of("new")));
    EXPECT_EQ(text_of(*weft::read_file(folder / "real")), "new");
    EXPECT_EQ(fs::status(folder / "real").permissions(), fs::perms::owner_all);
}

TEST(Files, AFailedWriteNamesTheFileAndTheCause) {
    const ScratchFolder folder;
    EXPECT_THAT(weft::write_file(folder / "no/file", {}).error().what(), mentions("no/file", "folder does not exist"));
    EXPECT_THAT(weft::write_file(folder.path(), {}).error().what(), mentions("is a folder"));
}

TEST(Files, AWriteThatFailsHalfWayLeavesOnlyTheOldFile) {
    const ScratchFolder folder;
    folder.put("save", "old");
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit tight{.rlim_cur = 4, .rlim_max = before.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    const auto written = weft::write_file(folder / "save", bytes_of("much newer"));
    setrlimit(RLIMIT_FSIZE, &before);
    (void)std::signal(SIGXFSZ, handler);

    EXPECT_FALSE(written);
    EXPECT_EQ(text_of(*weft::read_file(folder / "save")), "old");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

} // namespace
