#include <weft/platform.hpp>

#include <support/errors.hpp>

#include <SDL.h>

#include <cstdlib>
#include <iostream>

namespace {

using support::mentions, weft::Key, weft::Window;

Window hidden_window() {
    return Window::open({.size = {64, 48}, .hidden = true}).value();
}

template <class Event>
std::vector<Event> poll(Window& window) {
    std::vector<Event> found;
    for (const weft::DeviceEvent& event : window.poll())
        if (const auto* wanted = std::get_if<Event>(&event)) found.push_back(*wanted);
    return found;
}

Uint32 id_of(const Window& window) {
    window.gl_context().make_current();
    return SDL_GetWindowID(SDL_GL_GetCurrentWindow());
}

SDL_Joystick* plug_in_pad() {
    return SDL_JoystickOpen(
        SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, 15, 0));
}

void unplug(SDL_Joystick* pad) {
    for (int index = 0; index < SDL_NumJoysticks(); ++index)
        if (SDL_JoystickGetDeviceInstanceID(index) == SDL_JoystickInstanceID(pad)) SDL_JoystickDetachVirtual(index);
    SDL_JoystickClose(pad);
}

/// Ends the process, which the caller has spoiled, with the reason that no window opens.
[[noreturn]] void report_failure(const weft::WindowOptions& options) {
    const auto window = Window::open(options);
    if (!window) std::cerr << window.error().what();
    std::_Exit(window ? 0 : 1);
}

TEST(DeviceNames, EveryNameReadsBack) {
    for (std::size_t code = 0; code < weft::key_count; ++code)
        EXPECT_EQ(weft::parse_key(to_string(static_cast<Key>(code))), static_cast<Key>(code));
    EXPECT_EQ(to_string(Key::KeypadEnter), "KeypadEnter");
    EXPECT_EQ(to_string(Key::RightSuper), "RightSuper");
    EXPECT_EQ(weft::parse_key("left shift"), Key::LeftShift);
    EXPECT_EQ(weft::parse_mouse_button("FORWARD"), weft::MouseButton::Forward);
    EXPECT_EQ(weft::parse_pad_button("right"), weft::PadButton::Right);
    EXPECT_EQ(weft::parse_pad_axis("right_trigger"), weft::PadAxis::RightTrigger);
    EXPECT_EQ(weft::parse_key("Spacebar"), std::nullopt);
    EXPECT_EQ(weft::parse_key(""), std::nullopt);
}

TEST(DeviceNames, KeysAreTheOnesThatSdlCallsSo) {
    for (const char* name : {"Z", "Escape", "Space", "CapsLock", "F12", "PageDown", "Left", "Keypad 0", "Right Alt"})
        EXPECT_EQ(weft::parse_key(name), static_cast<Key>(SDL_GetScancodeFromName(name))) << name;
}

TEST(Window, HiddenOnesOpenOneAfterAnother) {
    for (int round = 0; round < 2; ++round) {
        const Window window = hidden_window();
        EXPECT_EQ(window.pixel_size(), (weft::IVec2{64, 48}));
        EXPECT_EQ(window.display_scale(), 1);
    }
    EXPECT_THAT(Window::open({.size = {0, 10}, .hidden = true}).error().what(), mentions("0 x 10"));
}

TEST(Window, NoDisplayIsOneClearMessage) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto open_with_no_display = [] {
        for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"}) unsetenv(name);
        report_failure({});
    };
    EXPECT_EXIT(open_with_no_display(), testing::ExitedWithCode(1),
                "^cannot open a window: there is no display[^\n]*$");
}

TEST(Window, NoGlIsOneClearMessage) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto open_with_no_driver = [] {
        setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "no-such-driver.json", 1);
        report_failure({.hidden = true});
    };
    EXPECT_EXIT(open_with_no_driver(), testing::ExitedWithCode(1), "^OpenGL 3.3 is not available[^\n]*libegl1[^\n]*$");
}

TEST(Window, AnEventReachesOnlyItsOwnWindowWhicheverPollsFirst) {
    Window first = hidden_window();
    Window second = hidden_window();
    SDL_Event event{.key = {.type = SDL_KEYDOWN, .windowID = id_of(second), .keysym = {.scancode = SDL_SCANCODE_W}}};
    SDL_PushEvent(&event);
    EXPECT_THAT(poll<weft::KeyEvent>(first), testing::IsEmpty());
    EXPECT_THAT(poll<weft::KeyEvent>(second),
                testing::ElementsAre(testing::FieldsAre(Key::W, true, false, testing::_)));
    EXPECT_THAT(poll<weft::KeyEvent>(second), testing::IsEmpty());
}

TEST(Window, TextInputStopsAndStartsAndUnfinishedTextHasItsCursorInBytes) {
    using testing::ElementsAre, testing::FieldsAre;
    Window window = hidden_window();
    window.stop_text_input();
    EXPECT_FALSE(SDL_IsTextInputActive());
    window.start_text_input({{4, 4}, {1, 20}});
    EXPECT_TRUE(SDL_IsTextInputActive());

    SDL_Event brief{.edit = {.type = SDL_TEXTEDITING, .windowID = id_of(window), .text = "にほn", .start = 2}};
    SDL_Event lengthy{.editExt = {SDL_TEXTEDITING_EXT, 0, id_of(window), SDL_strdup("é"), 99, 0}};
    SDL_PushEvent(&brief);
    SDL_PushEvent(&lengthy);
    EXPECT_THAT(poll<weft::CompositionEvent>(window), ElementsAre(FieldsAre("にほn", 6), FieldsAre("é", 2)));
}

TEST(Window, AClipboardAndItsCopiesAreTheDesktopsOnlyWhileConnected) {
    weft::Clipboard clipboard;
    const weft::Clipboard copy = clipboard;
    {
        const Window window = hidden_window();
        clipboard.set_text("private");
        EXPECT_FALSE(SDL_HasClipboardText());
        clipboard.connect(window);
        SDL_SetClipboardText("from elsewhere");
        EXPECT_EQ(copy.text(), "from elsewhere");
        clipboard.set_text("ours");
        EXPECT_EQ(copy.text(), "ours");
    }
    EXPECT_EQ(copy.text(), "ours");
}

TEST(Window, PadsKeepTheirNumbersAsOthersComeAndGo) {
    using testing::ElementsAre, testing::FieldsAre;
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    Window window = hidden_window();
    const int first = static_cast<int>(poll<weft::PadConnectionEvent>(window).size());
    SDL_Joystick* one = plug_in_pad();
    SDL_Joystick* two = plug_in_pad();
    EXPECT_THAT(poll<weft::PadConnectionEvent>(window),
                ElementsAre(FieldsAre(first, true), FieldsAre(first + 1, true)));

    unplug(one);
    EXPECT_THAT(poll<weft::PadConnectionEvent>(window), ElementsAre(FieldsAre(first, false)));
    SDL_JoystickSetVirtualButton(two, SDL_CONTROLLER_BUTTON_Y, SDL_PRESSED);
    EXPECT_THAT(poll<weft::PadButtonEvent>(window), ElementsAre(FieldsAre(first + 1, weft::PadButton::North, true)));
    SDL_JoystickSetVirtualAxis(two, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    EXPECT_THAT(poll<weft::PadAxisEvent>(window), testing::Contains(FieldsAre(first + 1, weft::PadAxis::LeftY, -1)));

    plug_in_pad();
    EXPECT_THAT(poll<weft::PadConnectionEvent>(window), ElementsAre(FieldsAre(first, true)));
    Window late = hidden_window();
    EXPECT_THAT(poll<weft::PadConnectionEvent>(late), testing::SizeIs(first + 2));
}

} // namespace
