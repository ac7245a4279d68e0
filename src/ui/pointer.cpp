#include "pointer.hpp"

#include "layout.hpp"

namespace weft::detail {

void GuiPointer::settle(const GuiPage& shown, Vec2 screen) {
    page_ = &shown;
    screen_ = screen;
    look();
}

void GuiPointer::move_to(Vec2 position) {
    if (position_ == position) return;
    if (grip_ == Grip::Widget && position_) (*inbox_)[held_].drag += position - *position_;
    position_ = position;
    look();
    if (grip_ == Grip::None) focus_->point_at(hit_.widget);
    if (grip_ == Grip::Bar) drag_bar();
    if (grip_ == Grip::Window) drag_window();
}

bool GuiPointer::button(const MouseButtonEvent& event, Modifiers modifiers, double seconds) {
    if (page_ == nullptr) return false;
    const bool left = event.button == MouseButton::Left;
    if (!event.down) {
        if (left) release(true);
        return false;
    }
    if (!left && grip_ != Grip::None) return true;
    // Working a scroll bar or resizing the window leaves what is being typed alone.
    const WidgetId typist = focus_->typist();
    focus_->press_on(hit_.pane, left ? hit_.widget : no_element);
    if (hit_.bar || hit_.edges != IVec2{}) focus_->set_typist(typist);
    dismiss_popups();
    if (left) press(modifiers, seconds);
    return hit_.covered;
}

bool GuiPointer::wheel(Vec2 notches, Modifiers modifiers) {
    if (hit_.widget != no_element && (*page_)[hit_.widget].wheel && (*page_)[hit_.widget].enabled) {
        (*inbox_)[(*page_)[hit_.widget].id].wheel += notches;
        return true;
    }
    const Vec2 by = (modifiers.shift ? Vec2{-notches.y, 0} : Vec2{notches.x, -notches.y}) * (theme_->text_size * 3);
    bool scrolled = false;
    for (const GuiAxis axis : {horizontal, vertical}) {
        const auto amount = static_cast<double>(on_axis(by, axis));
        for (ElementIndex index = hit_.area; index != no_element; index = (*page_)[index].parent) {
            Scrolling* scrolling = (*page_)[index].scrolling;
            if (scrolling == nullptr || !scrolling->can_move(axis, amount)) continue;
            scrolling->move(axis, amount);
            scrolled = true;
            break;
        }
    }
    return scrolled || wanted();
}

void GuiPointer::lose() {
    release(false);
    position_.reset();
    look();
}

void GuiPointer::set_covered(bool covered) {
    if (std::exchange(covered_, covered) != covered) look();
}

void GuiPointer::describe(WidgetId id, WidgetInput& input) const {
    input.hovered = hovered() == id;
    input.held = held() == id;
    if (input.held || input.pressed || input.released) {
        input.press_point = press_position_ - gripped_.position;
        input.click_count = click_count_;
    }
    if (!input.released || input.held) input.pointer = position() - input.rect.position;
}

WidgetId GuiPointer::hovered() const {
    if (hit_.leaf == no_element) return WidgetId::None;
    const WidgetId id = (*page_)[hit_.leaf].id;
    return grip_ == Grip::None || id == held() ? id : WidgetId::None;
}

WidgetId GuiPointer::explained() const {
    return hit_.leaf == no_element || grip_ != Grip::None ? WidgetId::None : (*page_)[hit_.leaf].explains;
}

bool GuiPointer::is_on_bar(const Element& area, GuiAxis axis) const {
    if (grip_ != Grip::None) return grip_ == Grip::Bar && held_ == area.id && bar_axis_ == axis;
    return hit_.bar == axis && (*page_)[hit_.area].id == area.id;
}

bool GuiPointer::is_on_edge(const Pane& pane) const {
    if (grip_ != Grip::None) return grip_ == Grip::Window && held_ == pane.id && edges_ != IVec2{};
    return hit_.pane == &pane && hit_.edges != IVec2{};
}

void GuiPointer::look() {
    hit_ = page_ != nullptr && position_ && !covered_ ? hit_test(*page_, *theme_, *position_) : GuiHit{};
}

void GuiPointer::press(Modifiers modifiers, double seconds) {
    constexpr double double_click_time = 0.4;
    constexpr float double_click_reach = 5;
    release(false);
    const WidgetId before = std::exchange(held_, WidgetId::None);
    const bool again =
        seconds - press_time_ < double_click_time && distance(position(), press_position_) < double_click_reach;
    press_position_ = position();
    press_time_ = seconds;
    grip_ = hit_.covered ? Grip::Nothing : Grip::None;

    const Element* widget = hit_.widget == no_element ? nullptr : &(*page_)[hit_.widget];
    if (hit_.bar) {
        grip_ = Grip::Bar;
        held_ = (*page_)[hit_.area].id;
        bar_axis_ = *hit_.bar;
        gripped_ = scroll_bar_of((*page_)[hit_.area], bar_axis_, *theme_)->thumb;
        // A press beside the thumb brings it there.
        if (!gripped_.grown(1).contains(position())) {
            gripped_ = Rect::centered(position(), gripped_.size);
            drag_bar();
        }
    } else if (hit_.edges != IVec2{} || (widget != nullptr && widget->moves_window)) {
        grip_ = Grip::Window;
        held_ = hit_.pane->id;
        edges_ = hit_.edges;
        gripped_ = (*page_)[hit_.pane->root].rect;
    } else if (widget != nullptr && widget->enabled) {
        grip_ = Grip::Widget;
        held_ = widget->id;
        gripped_ = widget->rect;
        click_count_ = again && before == held_ ? click_count_ + 1 : 1;
        WidgetInput& input = (*inbox_)[held_];
        input.pressed = true;
        input.double_clicked = input.double_clicked || click_count_ == 2;
        input.modifiers = modifiers;
    }
}

void GuiPointer::release(bool may_click) {
    if (grip_ == Grip::Widget) {
        WidgetInput& input = (*inbox_)[held_];
        const Element* widget = page_->find(held_);
        input.released = true;
        input.clicked = input.clicked || (may_click && hovered() == held_);
        input.pointer = position() - (widget != nullptr ? widget->rect : gripped_).position;
    }
    grip_ = Grip::None;
}

void GuiPointer::dismiss_popups() {
    for (std::size_t place = page_->stack.size(); place-- > 0;) {
        const Pane& pane = page_->panes[page_->stack[place]];
        if (pane.kind == PaneKind::Tooltip) continue;
        if (pane.kind != PaneKind::Popup || (*page_)[pane.root].rect.contains(position())) return;
        (*inbox_)[pane.id].activated = true;
    }
}

void GuiPointer::drag_bar() {
    const Element* area = page_->find(held_);
    const std::optional<ScrollBar> bar = area != nullptr ? scroll_bar_of(*area, bar_axis_, *theme_) : std::nullopt;
    if (!bar) return;
    const float travel = on_axis(bar->track.size - bar->thumb.size, bar_axis_);
    const float thumb = on_axis(gripped_.position + position() - press_position_ - bar->track.position, bar_axis_);
    if (travel > 0)
        area->scrolling->offset[bar_axis_] =
            area->scrolling->limit[bar_axis_] * static_cast<double>(std::clamp(thumb / travel, 0.0F, 1.0F));
}

void GuiPointer::drag_window() {
    const Pane* pane = page_->find_pane(held_);
    if (pane == nullptr) return;
    const Vec2 moved = position() - press_position_;
    Rect rect{gripped_.position, pane->options.rect->size};
    if (edges_ == IVec2{}) rect.position += moved;
    for (const GuiAxis axis : {horizontal, vertical}) {
        const int edge = axis == horizontal ? edges_.x : edges_.y;
        if (edge == 0) continue;
        const float start = on_axis(gripped_.position, axis);
        const float end = on_axis(gripped_.bottom_right(), axis);
        const float most = edge > 0 ? on_axis(screen_, axis) - start : end;
        const float wanted = math::round(end - start + on_axis(moved, axis) * static_cast<float>(edge));
        const float size = std::max({std::min(wanted, most), on_axis(pane->min_size, axis), 1.0F});
        on_axis(rect.size, axis) = size;
        if (edge < 0) on_axis(rect.position, axis) = end - size;
    }
    pane->place->rect = rect;
}

} // namespace weft::detail
