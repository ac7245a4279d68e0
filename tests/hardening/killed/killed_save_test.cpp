// Real games, killed while they save.

#include <support/process.hpp>

#include <weft/core/text.hpp>
#include <weft/save/inspect.hpp>
#include <weft/save/save_file.hpp>
#include <weft/save/slots.hpp>

#include <gmock/gmock.h>

#include <map>
#include <thread>

namespace killed_save_test {
namespace {

namespace fs = std::filesystem;
using support::contents_of, weft::concat;

/// Throws unless the save is whole.
int tick_of(const std::string& save) {
    const std::string json = weft::save_to_json({.name = "the save", .bytes = std::as_bytes(std::span(save))}).value();
    constexpr std::string_view key = R"("weft::Time": {"tick": )";
    return std::stoi(json.substr(json.find(key) + key.size(), 20));
}

class KilledInMidSave : public testing::TestWithParam<std::string> {
protected:
    KilledInMidSave() {
        fs::copy_file(concat(WEFT_FIXTURES "/format1-", GetParam(), ".save"), path);
        fs::copy_file(path, weft::backup_of(path));
    }

    /// Loads the save, plays a tick and saves over it. Returns where it was killed, or nothing if it had finished.
    std::string play_and_kill(int stop_at) {
        support::Process game({concat("LD_PRELOAD=", SAVE_STOPPER), concat("STOP_AT=", stop_at),
                               WEFT_GAMES "/" + GetParam(), "--headless", "--threads=1", "--load", path, "--save", path,
                               concat("--ticks=", tick + 1)},
                              folder.path());
        while (game.running() && game.output().empty()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
        const support::Outcome outcome = game.stop(SIGKILL);
        EXPECT_EQ(outcome.exit_code, outcome.output.empty() ? 0 : -SIGKILL) << outcome.errors;
        return outcome.output;
    }

    [[nodiscard]] std::ptrdiff_t leftovers() const {
        return std::distance(fs::directory_iterator(folder.path()), {}) - 2;
    }

    support::ScratchFolder folder;
    weft::SaveSlots slots{"game", {.folder = folder.path()}};
    fs::path path = slots.prepare("Autosave").value();
    int tick = 0;
};

TEST_P(KilledInMidSave, AHundredTimesNeverLosesTheLastSave) {
    tick = tick_of(contents_of(path));
    std::map<std::string, int> kills;
    int with_a_file_unfinished = 0;
    int after_the_new_save_was_in_place = 0;
    for (int killed = 0, stop_at = 1; killed < 100 && !HasFailure(); ++stop_at) {
        const std::string last = contents_of(path);
        const std::string last_backup = contents_of(weft::backup_of(path));
        const std::string place = play_and_kill(stop_at);
        SCOPED_TRACE(concat("step ", stop_at, ": ", place));

        const bool replaced = contents_of(path) != last;
        if (replaced) {
            ASSERT_EQ(tick_of(contents_of(path)), ++tick);
        }
        const std::string backup = contents_of(weft::backup_of(path));
        ASSERT_TRUE(backup == last || (!replaced && backup == last_backup));
        ASSERT_EQ(slots.list().value().size(), 1U);
        ASSERT_LE(leftovers(), place.empty() ? 0 : 1);
        if (place.empty()) {
            ASSERT_TRUE(replaced);
            ASSERT_GT(std::exchange(stop_at, 0), 1) << "the game was never held";
            continue;
        }
        ++killed;
        ++kills[place];
        with_a_file_unfinished += static_cast<int>(leftovers());
        after_the_new_save_was_in_place += replaced ? 1 : 0;
    }
    EXPECT_GE(with_a_file_unfinished, 90);
    EXPECT_GE(after_the_new_save_was_in_place, 2);
    EXPECT_GE(kills["held before write\n"], 70);
    EXPECT_GE(kills["held before sync\n"], 8);
    EXPECT_GE(kills["held before rename\n"], 4);
    RecordProperty("with_a_file_unfinished", with_a_file_unfinished);

    EXPECT_EQ(play_and_kill(0), "");
    EXPECT_EQ(tick_of(contents_of(path)), tick + 1);
    EXPECT_EQ(leftovers(), 0);
}

INSTANTIATE_TEST_SUITE_P(, KilledInMidSave, testing::Values("shooter", "voxels"),
                         [](const auto& game) { return game.param; });

} // namespace
} // namespace killed_save_test
