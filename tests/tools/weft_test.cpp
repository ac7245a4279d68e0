// The program has none of the types that the fixtures hold.

#include <support/errors.hpp>
#include <support/scratch_folder.hpp>

#include <weft/assets/files.hpp>

#include <sys/wait.h>

namespace {

using support::mentions;

std::string contents_of(const std::filesystem::path& path) {
    const std::vector<std::byte> bytes = weft::read_file(path).value();
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

class Tool : public testing::Test {
protected:
    Tool() { std::filesystem::copy(WEFT_FIXTURES, folder.path()); }

    /// Returns the exit code.
    int run(const std::string& arguments) {
        const std::string command = "cd '" + folder.path().string() + "' && '" WEFT_TOOL "' >out 2>errors " + arguments;
        const int status = std::system(command.c_str());
        out = contents_of(folder / "out");
        errors = contents_of(folder / "errors");
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }

    support::ScratchFolder folder;
    std::string out;
    std::string errors;
};

TEST_F(Tool, InspectPrintsABinarySaveAsItsJsonTwin) {
    EXPECT_EQ(run("inspect format1-game.save"), 0);
    EXPECT_EQ(out, contents_of(folder / "format1-game.json"));
    EXPECT_EQ(run("inspect - < format1-game.save"), 0);
    EXPECT_EQ(out, contents_of(folder / "format1-game.json"));
}

TEST_F(Tool, InspectPrintsAReplayWithItsActionsAndMessages) {
    EXPECT_EQ(run("inspect '" WEFT_FIXTURES "/../../sim/fixtures/format1-walk.replay'"), 0);
    EXPECT_THAT(out, mentions(R"("weft": "replay")", R"("action": "Jump")", R"("value": {"worth": 7})"));
}

TEST_F(Tool, DiffExitsWith0ForTheSameAnd1ForADifference) {
    EXPECT_EQ(run("diff format1-game.save format1-game.json"), 0);
    EXPECT_EQ(out + errors, "");
    std::string edited = contents_of(folder / "format1-game.json");
    folder.put("edited.json", edited.replace(edited.find("-300"), 4, "12"));
    EXPECT_EQ(run("diff format1-game.save edited.json"), 1);
    EXPECT_EQ(out, "entity 0v1 village::Villager.mood: -300 -> 12\n");
}

TEST_F(Tool, TroubleExitsWith2AndNamesItsCause) {
    folder.put("cut.save", contents_of(folder / "format1-game.save").substr(0, 100));
    const std::array<std::array<const char*, 2>, 6> cases{{{"inspect cut.save", "cut.save: is truncated"},
                                                           {"diff format1-game.save absent", "absent: no such file"},
                                                           {"inspect format1-game.save >/dev/full", "cannot write"},
                                                           {"diff format1-game.save", "diff takes A B"},
                                                           {"frobnicate", "no command 'frobnicate'"},
                                                           {"", "weft inspect FILE"}}};
    for (const auto& [arguments, cause] : cases) {
        EXPECT_EQ(run(arguments), 2) << arguments;
        EXPECT_THAT(errors, mentions(cause));
        EXPECT_EQ(out, "");
    }
}

TEST_F(Tool, HelpListsTheCommands) {
    EXPECT_EQ(run("--help"), 0);
    EXPECT_THAT(out, mentions("weft inspect FILE", "weft diff A B"));
}

} // namespace
