#pragma once

#include "page.hpp"

#include <bitset>
#include <map>

namespace weft::detail {

/// What the pointer, keys and pads are doing to the page on show.
class Interaction {
public:
    explicit Interaction(const Page& shown) : page_(&shown) {}

    /// True if the game should not see the event.
    bool handle(const DeviceEvent& event, const Canvas& canvas);
    /// Call it once the page has changed. Forgets activations, and puts the focus on a button that exists.
    void start_frame();

    [[nodiscard]] bool activated(WidgetId id) const;
    [[nodiscard]] bool wants_pointer() const { return holding_ || under_pointer().covered; }
    [[nodiscard]] bool wants_navigation() const { return !focusable_.empty(); }
    [[nodiscard]] Highlights highlights() const;

private:
    struct Hit {
        bool covered = false;
        WidgetId button = WidgetId::None;
    };

    [[nodiscard]] Hit under_pointer() const;
    void point_at(Vec2 position);
    bool click(const MouseButtonEvent& event);
    bool key(const KeyEvent& event);
    bool pad_button(const PadButtonEvent& event);
    void pad_axis(const PadAxisEvent& event);
    void move_focus(int step);

    const Page* page_;
    std::optional<Vec2> pointer_;
    bool holding_ = false; ///< The left button went down on the GUI and is still down.
    WidgetId pressed_ = WidgetId::None;
    WidgetId focused_ = WidgetId::None;
    std::vector<WidgetId> focusable_;
    std::vector<WidgetId> activated_;
    std::bitset<key_count> held_keys_;
    std::bitset<key_count> taken_keys_;
    std::map<int, int> stick_leans_; ///< By pad: -1 up, 0 at rest, 1 down.
};

} // namespace weft::detail
