#pragma once

#include <weft/ui.hpp>

#include <gmock/gmock.h>

#include <functional>
#include <string>
#include <vector>

namespace gui_test {

using weft::Anchor, weft::Key, weft::KeyEvent, weft::MouseButton, weft::PadButton, weft::Rect, weft::Vec2;

/// A GUI with no window, whose widgets a test gives once and then works by injected input.
class Gui : public testing::Test {
protected:
    void show(std::function<void()> widgets) {
        widgets_ = std::move(widgets);
        frame();
    }

    void show_menu() {
        show([&] {
            const auto menu = ui.panel("menu", {.anchor = Anchor::Center, .navigable = true});
            ui.label("Paused");
            button("Resume");
            button("Load", {.enabled = false});
            button("Options");
            button("Quit");
        });
    }

    /// The buttons that answered true.
    std::vector<std::string> frame() {
        canvas.clear();
        widgets_();
        ui.end_frame(canvas);
        return std::exchange(fired_, {});
    }

    void button(const std::string& text, const weft::ButtonOptions& options = {}) {
        if (ui.button(text, options)) fired_.push_back(text);
    }

    Rect rect(std::string_view text) { return ui.find(text).value(); }
    bool send(const weft::DeviceEvent& event) { return ui.handle(event, canvas); }
    bool press(Vec2 at) { return send(weft::MouseButtonEvent{MouseButton::Left, true, canvas.screen_to_window(at)}); }
    bool release(Vec2 at) {
        return send(weft::MouseButtonEvent{MouseButton::Left, false, canvas.screen_to_window(at)});
    }
    void hover(Vec2 at) { send(weft::MouseMoveEvent{.position = canvas.screen_to_window(at)}); }

    std::vector<std::string> click(Vec2 at) {
        press(at);
        release(at);
        return frame();
    }

    std::vector<std::string> type(std::initializer_list<Key> keys) {
        for (const Key key : keys) {
            EXPECT_TRUE(send(KeyEvent{key, true}));
            EXPECT_FALSE(send(KeyEvent{key, false}));
        }
        return frame();
    }

    std::vector<std::string> click(std::string_view text) { return click(rect(text).center()); }

    void drag(Vec2 from, Vec2 by) {
        press(from);
        frame();
        hover(from + by);
        release(from + by);
        frame();
    }

    /// Each has a frame to itself.
    void tap(std::initializer_list<PadButton> buttons) {
        for (const PadButton pad_button : buttons) {
            EXPECT_TRUE(send(weft::PadButtonEvent{0, pad_button, true}));
            send(weft::PadButtonEvent{0, pad_button, false});
            frame();
        }
    }

    void wait(int frames) {
        while (frames-- > 0) frame();
    }

    weft::Canvas canvas{{400, 400}};
    weft::Ui ui;

private:
    std::function<void()> widgets_;
    std::vector<std::string> fired_;
};

} // namespace gui_test
