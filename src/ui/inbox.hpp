#pragma once

#include "widget.hpp"

#include <vector>

namespace weft::detail {

/// What has happened to each widget since the last frame.
class GuiInbox {
public:
    [[nodiscard]] WidgetInput& operator[](WidgetId id) { return letter_for(id).input; }
    void add(WidgetId id, Keystroke keystroke) { letter_for(id).keystrokes.push_back(std::move(keystroke)); }

    [[nodiscard]] WidgetInput read(WidgetId id) const {
        const auto found = std::ranges::find(letters_, id, &Letter::to);
        if (id == WidgetId::None || found == letters_.end()) return {};
        WidgetInput input = found->input;
        input.keystrokes = found->keystrokes;
        return input;
    }

    void clear() { letters_.clear(); }

private:
    struct Letter {
        WidgetId to = WidgetId::None;
        WidgetInput input;
        std::vector<Keystroke> keystrokes;
    };

    [[nodiscard]] Letter& letter_for(WidgetId id) {
        const auto found = std::ranges::find(letters_, id, &Letter::to);
        return found != letters_.end() ? *found : letters_.emplace_back(Letter{.to = id});
    }

    std::vector<Letter> letters_;
};

} // namespace weft::detail
