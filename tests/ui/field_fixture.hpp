#pragma once

#include <weft/platform/clipboard.hpp>
#include <weft/ui.hpp>

#include <gmock/gmock.h>

#include <functional>

/// Shows one field, labelled "Field", between two buttons, and works it as a user does.
class FieldTest : public testing::Test {
protected:
    using Key = weft::Key;
    using PadButton = weft::PadButton;

    FieldTest() { ui.set_clipboard(clipboard); }

    /// With the focus on the field.
    void show(std::function<void()> field) {
        field_ = std::move(field);
        frame();
        frame();
        if (ui.focused_text() == "Before") tap(Key::Down);
    }

    void frame(float dt = 1.0F / 60) {
        canvas.clear();
        {
            const auto panel = ui.panel("panel", {.width = 400, .navigable = true});
            ui.button("Before");
            field_();
            status = ui.last();
            ui.button("After");
        }
        ui.end_frame(canvas, dt);
    }

    bool send(const weft::DeviceEvent& event) { return ui.handle(event, canvas); }
    void hold(Key key, bool down = true) { send(weft::KeyEvent{key, down}); }

    /// Presses the keys in order and lets them go, with no frame.
    void strike(std::initializer_list<Key> keys) {
        for (const Key key : keys) hold(key);
        for (const Key key : keys) hold(key, false);
    }

    template <class... Keys>
    void tap(Key key, Keys... keys) {
        strike({key, keys...});
        frame();
    }

    void pad(std::initializer_list<PadButton> buttons) {
        for (const PadButton button : buttons) {
            send(weft::PadButtonEvent{0, button, true});
            send(weft::PadButtonEvent{0, button, false});
            frame();
        }
    }

    void type(std::string text) {
        send(weft::TextEvent{std::move(text)});
        frame();
    }

    /// A point of the field by shares of its size.
    [[nodiscard]] weft::Vec2 at(float across, float down = 0.5F) const {
        return status.rect.position + status.rect.size * weft::Vec2{across, down};
    }

    void button(weft::Vec2 point, bool down) {
        send(weft::MouseButtonEvent{weft::MouseButton::Left, down, point});
        frame();
    }

    void move(weft::Vec2 point) {
        send(weft::MouseMoveEvent{.position = point});
        frame();
    }

    /// After long enough that it does not continue an earlier click.
    void click(weft::Vec2 point, int times = 1) {
        frame(1);
        for (; times > 0; --times) {
            button(point, true);
            button(point, false);
        }
    }

    void drag(weft::Vec2 from, weft::Vec2 to) {
        frame(1);
        button(from, true);
        move(to);
        button(to, false);
    }

    weft::Canvas canvas{{800, 700}};
    weft::Clipboard clipboard;
    weft::Ui ui;
    weft::WidgetStatus status;

private:
    std::function<void()> field_;
};
