#pragma once

#include "focus.hpp"

namespace weft::detail {

/// What lies under a point of a page.
struct GuiHit {
    bool covered = false; ///< The point is the GUI's.
    const Pane* pane = nullptr;
    ElementIndex widget = no_element; ///< One that takes the pointer.
    ElementIndex leaf = no_element;   ///< That, or else one that does not.
    ElementIndex area = no_element;   ///< The innermost scroll area.
    std::optional<GuiAxis> bar;       ///< The point is on this scroll bar of `area`.
    IVec2 edges;                      ///< Of a window: -1 for the left or top, and 1 for the right or bottom.
};

[[nodiscard]] GuiHit hit_test(const GuiPage& page, const Theme& theme, Vec2 point);

/// What the pointer is doing to the page on show. Positions are in GUI units.
class GuiPointer {
public:
    GuiPointer(GuiFocus& focus, GuiInbox& inbox, const Theme& theme) : focus_(&focus), inbox_(&inbox), theme_(&theme) {}

    /// Call it once a new page is laid out.
    void settle(const GuiPage& shown, Vec2 screen);
    void move_to(Vec2 position);
    /// These are true if the game should not see the event.
    bool button(const MouseButtonEvent& event, Modifiers modifiers, double seconds);
    bool wheel(Vec2 notches, Modifiers modifiers);
    void lose();
    void set_covered(bool covered);

    /// Adds what lasts from frame to frame to the widget's input.
    void describe(WidgetId id, WidgetInput& input) const;
    [[nodiscard]] bool wanted() const { return grip_ != Grip::None || hit_.covered; }
    [[nodiscard]] WidgetId hovered() const;
    [[nodiscard]] WidgetId held() const { return grip_ == Grip::Widget ? held_ : WidgetId::None; }
    /// The widget whose tooltip belongs where the pointer is.
    [[nodiscard]] WidgetId explained() const;
    [[nodiscard]] bool is_on_bar(const Element& area, GuiAxis axis) const;
    [[nodiscard]] bool is_on_edge(const Pane& pane) const;
    [[nodiscard]] Vec2 position() const { return position_.value_or(Vec2{}); }

private:
    /// What a press that is still down began on.
    enum class Grip : std::uint8_t { None, Nothing, Widget, Bar, Window };

    void look();
    void press(Modifiers modifiers, double seconds);
    void release(bool may_click);
    void dismiss_popups();
    void drag_bar();
    void drag_window();

    GuiFocus* focus_;
    GuiInbox* inbox_;
    const Theme* theme_;
    const GuiPage* page_ = nullptr;
    Vec2 screen_;
    std::optional<Vec2> position_;
    bool covered_ = false;
    GuiHit hit_;

    Grip grip_ = Grip::None;
    WidgetId held_ = WidgetId::None; ///< The widget, the scroll area or the window. It outlasts the press.
    Vec2 press_position_;
    double press_time_ = 0;
    int click_count_ = 0;
    Rect gripped_; ///< The widget, the thumb or the window, as it was at the press.
    GuiAxis bar_axis_ = vertical;
    IVec2 edges_; ///< None, when the window is moved.
};

} // namespace weft::detail
