#pragma once

// What the menus and the lobby share.

#include "common.hpp"

namespace shooter {

/// The title's page for hosting and joining.
struct Lobby {
    static constexpr bool view = true;

    bool open = false;
    std::string address;
};

[[nodiscard]] inline weft::PanelOptions text_at(Vec2 offset) {
    return {.anchor = weft::Anchor::Top, .offset = offset, .background = false};
}

[[nodiscard]] inline weft::PanelOptions menu_at(float top) {
    return {.anchor = weft::Anchor::Top, .offset = {0, top}, .width = 280, .background = false, .navigable = true};
}

void draw_idling_ship(weft::Canvas& canvas, int player, float x, const weft::FrameTime& frame);

} // namespace shooter
