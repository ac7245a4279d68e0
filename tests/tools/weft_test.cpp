// The program has none of the types that the fixtures hold.

#include <support/errors.hpp>
#include <support/scratch_folder.hpp>

#include <weft/assets/files.hpp>
#include <weft/core/text.hpp>
#include <weft/platform/image.hpp>

#include <sys/wait.h>

namespace {

using support::mentions, weft::concat, weft::Image;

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

    Image render(const std::filesystem::path& file, int frame = 0) {
        EXPECT_EQ(run(concat("render '", file.string(), "' out.png --frame ", frame)), 0) << errors;
        return weft::load_image(folder / "out.png").value();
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

/// Invisible pixels have no colour in a picture.
Image visible_part(Image image) {
    for (weft::Color& pixel : image.pixels())
        if (pixel.a == 0) pixel = {0, 0, 0, 0};
    return image;
}

Image every_alpha() {
    Image image({256, 37});
    for (int y = 0; y < image.size().y; ++y)
        for (int x = 0; x < image.size().x; ++x)
            image.at(x, y) = {static_cast<std::uint8_t>(7 * y), static_cast<std::uint8_t>(x * y + 3), 201,
                              static_cast<std::uint8_t>(x)};
    return image;
}

constexpr const char* packed_sheet = R"({"frames": [
    {"filename": "a", "frame": {"x": 250, "y": 0, "w": 9, "h": 1}},
    {"filename": "b", "frame": {"x": 200, "y": 10, "w": 3, "h": 2}, "rotated": true, "duration": 40,
     "spriteSourceSize": {"x": 1, "y": 2, "w": 3, "h": 2}, "sourceSize": {"w": 7, "h": 5}}],
  "meta": {"image": "old/name.png", "frameTags": [{"name": "go", "from": 0, "to": 1, "direction": "pingpong"}]}})";

TEST_F(Tool, RenderKeepsTheColourOfEveryAlpha) {
    ASSERT_TRUE(weft::save_png(every_alpha(), folder / "fade.png"));
    EXPECT_TRUE(render("fade.png") == visible_part(every_alpha()));
}

TEST_F(Tool, RenderUnpacksATurnedAndTrimmedFrame) {
    const Image source = every_alpha();
    ASSERT_TRUE(weft::save_png(source, folder / "hero.png"));
    folder.put("hero.json", packed_sheet);
    Image wanted({7, 5});
    for (int y = 0; y < 2; ++y)
        for (int x = 0; x < 3; ++x) wanted.at(1 + x, 2 + y) = source.at(201 - y, 10 + x);
    EXPECT_TRUE(render("hero.json", 1) == wanted);
}

TEST_F(Tool, RenderNamesWhatItCannotDrawAndWritesNothing) {
    ASSERT_TRUE(weft::save_png(every_alpha(), folder / "hero.png"));
    folder.put("hero.json", packed_sheet);
    folder.put("alone.json", packed_sheet);
    folder.put("cut.json", "{\n\"frames\": [");
    folder.put("cut.png", contents_of(folder / "hero.png").substr(0, 100));
    const std::array<std::array<const char*, 2>, 9> cases{
        {{"hero.json --frame=2", "no frame 2; its frames are from 0 to 1"},
         {"hero.json", "frame 0 reaches to 259, 1, but hero.png is 256 x 37"},
         {"hero.json --frame -1", "not '-1'"},
         {"hero.json --frame", "--frame needs a value"},
         {"hero.json --scale 2", "no option --scale"},
         {"hero.png --frame 1", "only frame 0"},
         {"alone.json", "old/name.png: no such file"},
         {"cut.json", "cut.json:2: is truncated"},
         {"cut.png", "cut.png: "}}};
    for (const auto& [arguments, cause] : cases) {
        const std::string words = arguments;
        const std::size_t gap = std::min(words.find(' '), words.size());
        EXPECT_EQ(run(concat("render ", words.substr(0, gap), " out.png", words.substr(gap))), 2) << arguments;
        EXPECT_THAT(errors, mentions(cause));
        EXPECT_FALSE(std::filesystem::exists(folder / "out.png"));
    }
}

TEST_F(Tool, InspectPrintsASheetAsTheEngineReadsIt) {
    folder.put("art/hero.json", packed_sheet);
    folder.put("art/hero.png", "");
    EXPECT_EQ(run("inspect art/hero.json"), 0);
    EXPECT_THAT(out, mentions(R"({"index": 1, "name": "b", "image": "hero.png", "size": [7, 5], )"
                              R"("region": [200, 10, 2, 3], "turned": true, "trim": [1, 2, 3, 1], "seconds": 0.04})",
                              R"("go": {"frames": [0, 1], "repeat": "PingPong"})"));
    EXPECT_EQ(errors, "");
    std::filesystem::remove(folder / "art/hero.png");
    EXPECT_EQ(run("inspect art/hero.json"), 0);
    EXPECT_THAT(errors, mentions("warning: art/hero.json: old/name.png: no such file"));
}

TEST_F(Tool, HelpListsTheCommands) {
    EXPECT_EQ(run("--help"), 0);
    EXPECT_THAT(out, mentions("weft inspect FILE", "weft diff A B", "weft render FILE OUT.png [--frame N]"));
}

} // namespace
