#include "formats.hpp"

#include <support/scratch_folder.hpp>

#include <weft/assets/files.hpp>
#include <weft/core/log.hpp>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <thread>

namespace saves {
namespace {

/// The call that brings this to zero fails. After a crash, so do all that follow.
std::atomic<int> calls_until_failure = -1;
std::atomic<bool> crashes = false;
std::atomic<bool> disk_is_stalled = false;

bool next_call_fails() {
    disk_is_stalled.wait(true);
    if (calls_until_failure < 0 || (calls_until_failure == 0 ? !crashes : --calls_until_failure > 0)) return false;
    errno = EIO;
    return true;
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): the linker's --wrap fixes these names.
extern "C" {
ssize_t __real_write(int file, const void* bytes, std::size_t count);
int __real_fsync(int file);
int __real_rename(const char* from, const char* to);

ssize_t __wrap_write(int file, const void* bytes, std::size_t count) {
    if (file <= STDERR_FILENO) return __real_write(file, bytes, count);
    // Short writes, so that a failure can leave a file half written.
    return next_call_fails() ? -1 : __real_write(file, bytes, std::min<std::size_t>(count, 80));
}
int __wrap_fsync(int file) {
    return next_call_fails() ? -1 : __real_fsync(file);
}
int __wrap_rename(const char* from, const char* to) {
    return next_call_fails() ? -1 : __real_rename(from, to);
}
}
// NOLINTEND(readability-identifier-naming)

namespace {

namespace fs = std::filesystem;
using support::mentions;

struct Chapter {
    int number = 0;
};

weft::World at_chapter(int number) {
    weft::World world;
    world.insert_resource(Chapter{number});
    return world;
}

int chapter_in(const fs::path& path) {
    weft::World world;
    expect_clean(weft::load_world(world, path));
    return world.resource<Chapter>().number;
}

IN_BOTH_FORMATS(Durability);

TEST_P(Durability, WhicheverWriteSyncOrRenameFailsTheWholeOldOrTheWholeNewFileLoads) {
    for (const bool crash : {false, true}) {
        for (int failing = 1;; ++failing) {
            const support::ScratchFolder folder;
            const fs::path path = folder / file_name();
            folder.put(file_name(), text_of(saved(at_chapter(2))));
            folder.put(file_name() + ".bak", text_of(saved(at_chapter(1))));
            crashes = crash;
            calls_until_failure = failing;
            const weft::Result<> result = weft::save_world(at_chapter(3), path);
            const bool failed = calls_until_failure.exchange(-1) == 0;

            EXPECT_THAT(std::pair(chapter_in(path), chapter_in(weft::backup_of(path))),
                        testing::AnyOf(std::pair(2, 1), std::pair(2, 2), std::pair(3, 2)));
            EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 2);
            if (failed) {
                EXPECT_THAT(error_of(result), mentions(file_name(), "Input/output error"));
                continue;
            }
            EXPECT_TRUE(result);
            EXPECT_EQ(chapter_in(path), 3);
            EXPECT_GT(failing, 10) << "two files take two writes, two syncs and a rename each";
            break;
        }
    }
}

TEST_P(Durability, TheBackupIsLoadedOnlyWhenAskedAndIsNotDisplacedByADamagedSave) {
    const support::ScratchFolder folder;
    const fs::path path = folder / file_name();
    weft::save_world(at_chapter(1), path).value();
    EXPECT_FALSE(fs::exists(weft::backup_of(path)));
    weft::save_world(at_chapter(2), path).value();
    fs::resize_file(path, fs::file_size(path) - 5);

    weft::World world;
    EXPECT_THAT(error_of(weft::load_world(world, path)), mentions(file_name(), "truncated"));
    EXPECT_THAT(to_string(weft::load_world(world, path, {.use_backup = true}).value()),
                mentions("backup", "truncated"));
    EXPECT_EQ(world.resource<Chapter>().number, 1);

    weft::save_world(at_chapter(3), path).value();
    EXPECT_EQ(chapter_in(weft::backup_of(path)), 1);
}

TEST_P(Durability, ASaveOfANewerFormatIsNeverReplaced) {
    const support::ScratchFolder folder;
    const fs::path path = folder / file_name();
    const Bytes newer = GetParam() == weft::SaveFormat::Json ? bytes_of(R"({"weft": "save", "format": 2, "lands": []})")
                                                             : weft::pack_file({"save", 2}, bytes_of("lands")).value();
    folder.put(file_name(), text_of(newer));
    EXPECT_THAT(error_of(weft::save_world(at_chapter(1), path)),
                mentions(file_name() + ": is newer than this program", "format 2", "left as it is"));
    EXPECT_EQ(weft::read_file(path).value(), newer);
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

TEST(TemporaryFiles, OneThatWasAbandonedGoesWithTheNextWriteAndOneInUseStays) {
    const support::ScratchFolder folder;
    folder.put(".weft-0.tmp", "being written");
    folder.put(".weft-1.tmp", "abandoned");
    const int in_use = open((folder / ".weft-0.tmp").c_str(), O_WRONLY | O_CLOEXEC);
    ASSERT_EQ(flock(in_use, LOCK_EX), 0);
    weft::save_world(at_chapter(1), folder / "game.save").value();
    close(in_use);
    EXPECT_EQ(text_of(weft::read_file(folder / ".weft-0.tmp").value()), "being written");
    EXPECT_FALSE(fs::exists(folder / ".weft-1.tmp"));
    EXPECT_EQ(chapter_in(folder / "game.save"), 1);
}

TEST(TemporaryFiles, WritersInOneFolderNeverTakeEachOthers) {
    const support::ScratchFolder folder;
    const auto write_often = [&](const std::string& name) {
        for (int round = 0; round < 50; ++round) {
            const std::string contents = name + std::to_string(round);
            ASSERT_EQ(error_of(weft::write_file(folder / name, bytes_of(contents))), "(it succeeded)");
            ASSERT_EQ(text_of(weft::read_file(folder / name).value()), contents);
        }
    };
    {
        std::vector<std::jthread> writers;
        for (const char* name : {"a", "b", "c", "d"}) writers.emplace_back(write_often, name);
    }
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 4);
}

TEST(Autosave, TheGameGoesOnWhileTheDiskStallsAndTheLatestWorldIsWritten) {
    const support::ScratchFolder folder;
    weft::Autosave autosave(folder / "auto.save");
    weft::World world = at_chapter(0);
    disk_is_stalled = true;
    for (int chapter = 1; chapter <= 50; ++chapter) {
        world.resource<Chapter>().number = chapter;
        autosave.save(world);
    }
    world.resource<Chapter>().number = 99;
    EXPECT_TRUE(autosave.busy());
    disk_is_stalled = false;
    disk_is_stalled.notify_all();
    EXPECT_TRUE(autosave.wait());
    EXPECT_FALSE(autosave.busy());
    EXPECT_EQ(chapter_in(folder / "auto.save"), 50);
}

TEST(Autosave, SavesOnceAnIntervalAndFinishesBeforeItIsDestroyed) {
    const support::ScratchFolder folder;
    {
        weft::Autosave autosave(folder / "auto.save", {.interval = 10});
        for (int second = 1; second <= 29; ++second) autosave.update(at_chapter(second), 1);
    }
    EXPECT_EQ(chapter_in(folder / "auto.save"), 20);
    EXPECT_THAT(support::error_from([] { weft::Autosave("a", {.interval = 0}); }), mentions("interval"));
}

TEST(Autosave, AFailureIsKeptUntilASaveSucceeds) {
    const support::ScratchFolder folder;
    const weft::log::Level level = weft::log::set_level(weft::log::Level::Off);
    weft::Autosave autosave(folder / "later/auto.save");
    autosave.save(at_chapter(1));
    EXPECT_THAT(error_of(autosave.wait()), mentions("auto.save", "folder does not exist"));
    EXPECT_FALSE(autosave.status());
    weft::log::set_level(level);
    fs::create_directory(folder / "later");
    autosave.save(at_chapter(2));
    EXPECT_TRUE(autosave.wait());
}

std::vector<std::string> names_in(const weft::SaveSlots& slots) {
    std::vector<std::string> names;
    for (const weft::SlotInfo& slot : slots.list().value()) names.push_back(slot.name);
    return names;
}

TEST(Slots, AreListedNewestFirstLoadedAndRemoved) {
    const support::ScratchFolder folder;
    const weft::SaveSlots slots("game", {.folder = folder / "saves"});
    EXPECT_THAT(names_in(slots), testing::IsEmpty());
    for (const int chapter : {1, 2}) slots.save("castle", at_chapter(chapter)).value();
    slots.save("moat", at_chapter(3)).value();
    fs::last_write_time(slots.prepare("castle").value(), fs::file_time_type::clock::now() - std::chrono::hours(1));
    folder.put("saves/notes.txt", "not a slot");
    EXPECT_THAT(names_in(slots), testing::ElementsAre("moat", "castle"));

    weft::World world;
    EXPECT_TRUE(slots.load("castle", world).value().empty());
    EXPECT_EQ(world.resource<Chapter>().number, 2);
    folder.put("saves/castle.save", "");
    EXPECT_THAT(slots.load("castle", world).value().used_backup_because, mentions("is empty"));
    EXPECT_THAT(slots.load("castle", world, {.strict = true}).value().used_backup_because, mentions("is empty"));

    slots.remove("castle").value();
    EXPECT_FALSE(slots.has("castle"));
    EXPECT_THAT(error_of(slots.load("castle", world)), mentions("castle.save: no such file"));
    EXPECT_TRUE(slots.has("moat"));
}

TEST(Slots, AnyNameThatAPlayerTypesStaysInTheFolder) {
    const support::ScratchFolder folder;
    const weft::SaveSlots slots("game", {.folder = folder / "saves"});
    const std::vector<std::string> names{"..", "../up", "100%", "%2f", "Day 3: \"Åsa\"?", std::string(80, '/')};
    for (int turn = 0; turn < 2; ++turn)
        for (const std::string& name : names) slots.save(name, at_chapter(1)).value();
    EXPECT_THAT(names_in(slots), testing::UnorderedElementsAreArray(names));
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
    EXPECT_THAT(error_of(slots.save("", at_chapter(1))), mentions("1 to 80 bytes"));
}

TEST(Slots, DisabledOnesTouchNothing) {
    const support::ScratchFolder folder;
    const weft::SaveSlots slots("game", {.enabled = false, .folder = folder / "saves"});
    weft::World world = at_chapter(1);
    EXPECT_TRUE(slots.save("one", world));
    weft::Autosave autosave(slots.prepare("auto").value());
    autosave.save(world);
    EXPECT_TRUE(autosave.wait());
    EXPECT_THAT(names_in(slots), testing::IsEmpty());
    EXPECT_THAT(error_of(slots.load("one", world)), mentions("disabled"));
    EXPECT_TRUE(fs::is_empty(folder.path()));
}

/// Sets a variable of the environment until it is destroyed.
class Variable {
public:
    Variable(const char* name, const char* value) : name_(name) {
        if (const char* old = std::getenv(name)) old_ = old;
        setenv(name, value, 1);
    }
    Variable(const Variable&) = delete;
    Variable& operator=(const Variable&) = delete;
    ~Variable() { old_ ? setenv(name_, old_->c_str(), 1) : unsetenv(name_); }

private:
    const char* name_;
    std::optional<std::string> old_;
};

TEST(Slots, LieInTheUsersDataFolder) {
    const auto slots_under = [](const char* data, const char* home) {
        const Variable first("XDG_DATA_HOME", data);
        const Variable second("HOME", home);
        return weft::SaveSlots("My Game");
    };
    EXPECT_EQ(slots_under("/data", "/home/a").folder(), "/data/My Game/saves");
    EXPECT_EQ(slots_under("relative", "/home/a").folder(), "/home/a/.local/share/My Game/saves");
    EXPECT_THAT(error_of(slots_under("", "").save("one", at_chapter(1))), mentions("XDG_DATA_HOME"));
}

} // namespace
} // namespace saves
