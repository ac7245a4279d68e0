#include "game.hpp"

#include <weft/audio/audio.hpp>

namespace settings_test {

/// A later version of the game.
namespace later {
enum class Action { Crouch, Fire, Jump };

struct Comfort {
    static constexpr bool view = true;

    int detail = 2;
    bool screen_shake = true;

    static void describe(weft::Describe<Comfort>& type) { type.renamed("shake", "screen_shake"); }
};
} // namespace later

namespace {

using testing::ElementsAre, testing::HasSubstr, testing::IsEmpty, testing::Not;

class SettingsFile : public testing::Test {
protected:
    [[nodiscard]] std::string text() const { return contents(folder / "settings.json"); }
    void put(std::string_view json) const { folder.put("settings.json", json); }

    support::ScratchFolder folder;
    support::CapturedWarnings warnings;
};

// Released games have written this. It must always read the same.
constexpr std::string_view format_one = R"({
  "weft": "settings",
  "format": 1,
  "volume": {
    "Music": 0.35
  },
  "controls": {
    "Player1": {
      "Jump": ["LeftShift", "Mouse Right", "Pad North", "Mouse Wheel"],
      "Move": [{"left": "J", "right": "L", "up": "I", "down": null}, {"x": "RightX", "y": "RightY", "dead_zone": 0.3}],
      "Turn": [{"negative": "Digit1", "positive": "Key135"}, {"axis": "LeftY", "range": "Inverted", "dead_zone": 0.2}]
    },
    "Player2": {
      "Jump": []
    }
  },
  "fullscreen": true,
  "game": {
    "shake": false,
    "aim": {
      "y": -1.0
    },
    "name": "Zoë",
    "lucky": [3, 4]
  }
}
)";
const std::vector<Control> jump{Key::LeftShift, weft::MouseButton::Right, PadButton::North, weft::Mouse::Wheel};
const std::vector<Control> move{weft::ButtonCross{Key::J, Key::L, Key::I, weft::no_key},
                                weft::Stick{PadAxis::RightX, PadAxis::RightY, 0.3F}};
const std::vector<Control> turn{weft::ButtonPair{Key::Digit1, Key{135}},
                                weft::Analog{PadAxis::LeftY, weft::Analog::Range::Inverted}};

TEST_F(SettingsFile, HoldsByNameOnlyWhatDiffersFromTheDefaults) {
    {
        Game game(folder.path());
        game.settings().set_volume(Bus::Music, 0.35F);
        game.settings().rebind(Action::Jump, jump);
        game.settings().rebind(Action::Move, move);
        game.settings().rebind(Action::Turn, turn);
        game.settings().rebind(Action::Jump, {}, 1);
        game.fullscreen() = true;
        game.view<Comfort>() = {false, {1, -1}, "Zoë", {3, 4}};
    }
    EXPECT_EQ(text(), format_one);
}

TEST_F(SettingsFile, FormatOneIsReadInFull) {
    put(format_one);
    Game game(folder.path());
    EXPECT_EQ(game.settings().volume(Bus::Music), 0.35F);
    EXPECT_EQ(game.settings().volume(Bus::Master), 1);
    EXPECT_EQ(game.bound(Action::Jump), jump);
    EXPECT_EQ(game.bound(Action::Move), move);
    EXPECT_EQ(game.bound(Action::Turn), turn);
    EXPECT_THAT(game.bound(Action::Jump, 1), IsEmpty());
    EXPECT_TRUE(game.fullscreen());
    EXPECT_THAT(game.view<Comfort>(), testing::FieldsAre(false, weft::Vec2{1, -1}, "Zoë", ElementsAre(3, 4)));
    EXPECT_TRUE(game.works(Key::LeftShift, Action::Jump));
    EXPECT_FALSE(game.works(Key::Space, Action::Jump));
    EXPECT_THAT(warnings.take(), IsEmpty());
}

TEST_F(SettingsFile, ResettingEverythingLeavesNoEntry) {
    put(format_one);
    {
        Game game(folder.path());
        game.settings().reset_controls();
        game.settings().reset_preferences();
        EXPECT_TRUE(game.works(Key::Space, Action::Jump));
        EXPECT_FALSE(game.fullscreen());
    }
    EXPECT_EQ(text(), "{\n  \"weft\": \"settings\",\n  \"format\": 1\n}\n");
}

TEST_F(SettingsFile, IsWrittenOnlyAfterAChangeHasSettled) {
    Game game(folder / "new/place");
    game.app.step(40);
    for (int step = 0; step < 40; ++step) {
        game.settings().set_volume(Bus::Master, static_cast<float>(step) / 100);
        game.app.step();
    }
    EXPECT_FALSE(exists(folder / "new"));
    game.app.step(31);
    EXPECT_THAT(contents(folder / "new/place/settings.json"), HasSubstr(R"("Master": 0.39)"));
}

TEST_F(SettingsFile, AHeadlessRunHasNoneUnlessGivenAFolder) {
    Game game({});
    EXPECT_TRUE(game.settings().file().empty());
    game.settings().rebind(Action::Jump, {Key::K});
    EXPECT_TRUE(game.works(Key::K, Action::Jump));
}

TEST_F(SettingsFile, AFlagForTheDisplayWinsAndIsNotKept) {
    put(format_one);
    EXPECT_FALSE(Game(folder.path(), {"game", "--windowed"}).fullscreen());
    EXPECT_EQ(text(), format_one);
    EXPECT_TRUE(Game(folder / "other", {"game", "--fullscreen"}).fullscreen());
    EXPECT_FALSE(exists(folder / "other"));
}

TEST_F(SettingsFile, WhatTheGameDoesToAudioAndBindingsIsNotKept) {
    {
        Game game(folder.path());
        game.view<weft::Audio>().set_volume(Bus::Music, 0.1F);
        game.view<weft::Bindings>().rebind(Action::Jump, {Key::K});
        game.app.step();
        EXPECT_EQ(game.settings().hint(Action::Jump), "Space");
    }
    EXPECT_FALSE(exists(folder / "settings.json"));
}

TEST_F(SettingsFile, OutlivesReorderedActionsAndRenamedFields) {
    put(format_one);
    {
        weft::App app({.headless = true, .threads = 1});
        weft::add_settings(app, later::Comfort{}, {.folder = folder.path()});
        auto& comfort = app.view().resource<later::Comfort>();
        EXPECT_THAT(comfort, testing::FieldsAre(2, false));
        comfort.screen_shake = true;
        app.bind(later::Action::Crouch, Key::C);
        app.step();
        app.bind(later::Action::Jump, Key::Space);
        app.step();
        const auto& bindings = app.view().resource<weft::Bindings>();
        EXPECT_THAT(bindings.controls(later::Action::Crouch), ElementsAre(Control(Key::C)));
        EXPECT_THAT(bindings.controls(later::Action::Jump), testing::ElementsAreArray(jump));
    }
    EXPECT_THAT(text(), Not(HasSubstr("shake")));
    EXPECT_EQ(Game(folder.path()).bound(Action::Move), move);
}

TEST_F(SettingsFile, KeepsWhatANewerVersionWrote) {
    put(R"({"hdr": {"nits": 1e3}, "volume": {"Crowd": 0.5}, "game": {"aim": {"z": 2}, "hat": "red"},
            "controls": {"Player1": {"Glide": ["G"], "Jump": ["K", {"gyro": "Pitch"}]}}})");
    {
        Game game(folder.path());
        EXPECT_THAT(game.bound(Action::Jump), ElementsAre(Control(Key::K)));
        game.settings().rebind(Action::Jump, {Key::L});
        game.settings().set_volume(Bus::Music, 0);
        game.view<Comfort>().aim.x = 5;
    }
    for (const char* kept : {R"("nits": 1e3)", R"("Crowd": 0.5)", R"("z": 2)", R"("x": 5)", R"("hat": "red")",
                             R"("Glide": ["G"])", R"("Jump": ["L", {"gyro": "Pitch"}])"})
        EXPECT_THAT(text(), HasSubstr(kept));
}

TEST_F(SettingsFile, AnActionStaysUnboundBesideWhatANewerVersionWrote) {
    put(R"({"controls": {"Player1": {"Jump": ["K", {"gyro": "Pitch"}]}}})");
    Game(folder.path()).settings().rebind(Action::Jump, {});
    EXPECT_THAT(text(), HasSubstr(R"("Jump": [null, {"gyro": "Pitch"}])"));
    EXPECT_THAT(Game(folder.path()).bound(Action::Jump), testing::IsEmpty());
}

TEST_F(SettingsFile, ReadsWhatAPersonTypes) {
    put("\xef\xbb\xbf{ // mine\r\n"
        R"("controls": {"Player1": {"Jump": "left shift", "Fire": ["pad_west",]}}, "game": {"aim": [2, 3]},})");
    {
        Game game(folder.path());
        EXPECT_THAT(game.bound(Action::Jump), ElementsAre(Control(Key::LeftShift)));
        EXPECT_THAT(game.bound(Action::Fire), ElementsAre(Control(PadButton::West)));
        game.view<Comfort>().aim.x = 4;
    }
    EXPECT_EQ(Game(folder.path()).view<Comfort>().aim, (weft::Vec2{4, 3}));
    EXPECT_THAT(warnings.take(), IsEmpty());
}

TEST_F(SettingsFile, ABadEntryNamesItsLineAndCostsOnlyItself) {
    put(R"({"fullscreen": "yes",
            "volume": {"Music": 80, "Efects": 0.5, "Master": 0.1, "Master": 0.25},
            "game": {"shake": "no", "name": "Bo"},
            "controls": {"Player1": {"Jump": ["Spcae"], "Fier": ["X"],
                                     "Move": [{"x": "LeftX", "y": "LeftY", "dead_zone": 1}]}}})");
    Game game(folder.path());
    EXPECT_THAT(
        warnings.take(),
        testing::UnorderedElementsAre(
            HasSubstr(R"(settings.json:1: fullscreen: expected true or false, not "yes")"),
            HasSubstr("settings.json:2: volume.Music: expected a number from 0 to 1, not 80"),
            HasSubstr("settings.json:2: volume: 'Efects' is not known to this version; did you mean 'Effects'?"),
            HasSubstr("settings.json:2: volume.Master: it is given again"),
            HasSubstr(R"(settings.json:3: game.shake: expected true or false, not "no")"),
            HasSubstr(R"(:4: controls.Player1.Jump: "Spcae" is not a key or a button; did you mean 'Space'?)"),
            HasSubstr("settings.json:4: controls.Player1: 'Fier' is not known"),
            HasSubstr("settings.json:5: controls.Player1.Move: a dead zone must be less than 1")));
    EXPECT_EQ(game.settings().volume(Bus::Master), 0.25F);
    EXPECT_EQ(game.view<Comfort>().name, "Bo");
    EXPECT_TRUE(game.works(Key::Space, Action::Jump));
}

TEST_F(SettingsFile, EachDamagedOneIsKeptAside) {
    const std::string cut_short = "{\n  \"volume\": {\n    \"Music\" 0.";
    put(cut_short);
    Game(folder.path()).settings().set_volume(Bus::Music, 0.5F);
    EXPECT_THAT(warnings.take(),
                ElementsAre(AllOf(HasSubstr("settings.json:3: "), HasSubstr("settings.damaged.json"))));
    EXPECT_EQ(Game(folder.path()).settings().volume(Bus::Music), 0.5F);

    put("[1]");
    EXPECT_THAT(Game(folder.path()).settings().problem(), HasSubstr("settings.json:1: settings must be an object"));
    EXPECT_EQ(contents(folder / "settings.damaged.json"), cut_short);
    EXPECT_EQ(contents(folder / "settings.damaged-2.json"), "[1]");
}

TEST_F(SettingsFile, ANewerFormatIsNeitherReadNorReplaced) {
    const std::string newer = R"({"format": 2, "fullscreen": true})";
    put(newer);
    {
        Game game(folder.path());
        EXPECT_FALSE(game.fullscreen());
        game.settings().set_volume(Bus::Music, 0.5F);
    }
    EXPECT_EQ(text(), newer);
    EXPECT_THAT(warnings.take(), ElementsAre(HasSubstr("settings.json:1: format 2 is newer than this program")));
}

TEST_F(SettingsFile, OfTwoFormatsTheLastCountsAsOfAnyEntry) {
    put(R"({"format": 1, "format": 2, "fullscreen": true})");
    EXPECT_THAT(Game(folder.path()).settings().problem(), HasSubstr("format 2 is newer"));
    EXPECT_THAT(warnings.take(), ElementsAre(HasSubstr("format: it is given again"), HasSubstr("format 2 is newer")));
}

TEST_F(SettingsFile, AFailedWriteIsReportedAndTriedAgainAtExit) {
    {
        Game game(folder / "blocked");
        folder.put("blocked", "a file");
        game.settings().set_volume(Bus::Music, 0.5F);
        game.app.step(70);
        EXPECT_THAT(warnings.take(), ElementsAre(HasSubstr("the settings were not saved")));
        remove(folder / "blocked");
    }
    EXPECT_EQ(Game(folder / "blocked").settings().volume(Bus::Music), 0.5F);
}

} // namespace
} // namespace settings_test
