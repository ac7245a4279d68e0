// Rows, columns, exact rectangles and anchors, and a widget of your own.

#include "gallery.hpp"

namespace gallery {
namespace {

using weft::grow, weft::Vec2;

class Layout {
public:
    void update(weft::Ui& ui) {
        {
            const auto window = ui.window("Layout", {.rect = {{1084, 88}, {340, 372}}});
            ui.tabs("pages", page_, {"Rows", "Exact", "Scroll", "Anchors"});
            switch (page_) {
            case Page::Rows: rows(ui); break;
            case Page::Exact: exact(ui); break;
            case Page::Scroll: scroll(ui); break;
            case Page::Anchors: choose_anchor(ui); break;
            }
        }
        if (page_ != Page::Anchors) return;
        // A panel keeps to a part of the screen, under any windows. It suits a HUD or a menu.
        const auto panel = ui.panel("anchored", {.anchor = anchor_});
        ui.label("An anchored panel");
    }

private:
    enum class Page { Rows, Exact, Scroll, Anchors };

    static void rows(weft::Ui& ui) {
        ui.separator("Fixed, or a share of the rest");
        {
            const auto row = ui.row();
            ui.button("70", {.width = 70});
            ui.button("1", {.width = grow(1)});
            ui.button("2", {.width = grow(2)});
        }
        ui.separator("A space that grows");
        {
            const auto row = ui.row();
            ui.button("Back");
            ui.space(grow());
            ui.button("Next", {.selected = true});
        }
        ui.separator("Columns in a row");
        const auto row = ui.row();
        for (const auto& [item, price] : {std::pair{"Sword", 120}, {"Shield", 80}, {"Map", 15}}) {
            // The scope tells one "Buy" from another.
            const auto scope = ui.scope(item);
            const auto column = ui.column({.width = grow(), .align = weft::Align::Center});
            ui.label(item);
            ui.label(weft::concat(price, " gold"), {.color = ui.theme().text_muted});
            ui.button("Buy", {.width = grow()});
        }
    }

    static void exact(weft::Ui& ui) {
        for (int step = 0; step < 4; ++step) {
            const auto place = ui.place({Vec2{0, 56} + Vec2{62, 60} * static_cast<float>(step), {110, 48}});
            ui.button(weft::concat("Step ", step + 1));
        }
    }

    void scroll(weft::Ui& ui) {
        if (ui.button("Add a line")) ++lines_;
        const auto area = ui.scroll_area("log", {.stick_to_bottom = true, .background = true});
        for (int line = 1; line <= lines_; ++line) ui.label(weft::concat("Line ", line));
    }

    void choose_anchor(weft::Ui& ui) {
        ui.label("Move the windows aside to see the panel.", {.overflow = weft::Overflow::Wrap});
        ui.list_box(
            "", anchor_,
            {"Top left", "Top", "Top right", "Left", "Centre", "Right", "Bottom left", "Bottom", "Bottom right"});
    }

    Page page_ = Page::Rows;
    int lines_ = 30;
    weft::Anchor anchor_ = weft::Anchor::Top;
};

/// `area` gives a rectangle, what the user does to it, and a brush to draw it with.
class Aim {
public:
    void update(weft::Ui& ui) {
        const auto window = ui.window("A widget of your own", {.rect = {{1084, 476}, {340, 368}}});
        // It is drawn later in the frame, so it captures by value.
        const weft::WidgetStatus pad =
            ui.area("aim", {.height = grow(), .steps = true}, [aim = aim_](const weft::Brush& brush) {
                const weft::Rect box = brush.bounds();
                const Vec2 spot = box.position + aim * box.size;
                brush.box(box, weft::BoxStyle::Field);
                brush.line({box.left(), spot.y}, {box.right(), spot.y}, {.color = brush.theme().border});
                brush.line({spot.x, box.top()}, {spot.x, box.bottom()}, {.color = brush.theme().border});
                brush.circle(spot, brush.held() ? 14 : 10, {.color = brush.theme().accent});
                brush.focus_ring(box);
            });
        if (pad.active) aim_ = pad.pointer / pad.rect.size;
        aim_.x += 0.05F * static_cast<float>(pad.steps);
        aim_ = weft::Rect{{}, {1, 1}}.clamp(aim_);
        ui.label("Drag the dot", {.color = ui.theme().text_muted});
    }

private:
    Vec2 aim_{0.65F, 0.4F};
};

} // namespace

void add_layout(weft::App& app) {
    app.add_system(weft::Phase::Draw, Layout());
    app.add_system(weft::Phase::Draw, Aim());
}

} // namespace gallery
