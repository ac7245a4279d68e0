#pragma once

#include "inbox.hpp"
#include "page.hpp"

namespace weft::detail {

/// What a key or a pad button asks of the focus.
enum class FocusCommand : std::uint8_t {
    Up,
    Down,
    Left,
    Right,
    Next,
    Previous,
    PageUp,
    PageDown,
    First,
    Last,
    Activate,
    ActivateByPad,
    Back,
    NextPane,
    PreviousPane,
    NextTab,
    PreviousTab,
};

/// Which pane the keys work, which of its widgets has the focus, and which widget is being typed in.
/// Each pane remembers a focus of its own.
class GuiFocus {
public:
    GuiFocus(GuiInbox& inbox, const Theme& theme) : inbox_(&inbox), theme_(&theme) {}

    /// Call it once a new page is laid out. Puts the focus on a widget that exists.
    void settle(GuiPage& shown);
    /// False if the command means nothing now, so that its key is the game's.
    bool run(FocusCommand command);
    void scroll(Vec2 by);

    /// The pointer moved to this element, or to none.
    void point_at(ElementIndex index);
    /// It was pressed there. Either may be missing.
    void press_on(const Pane* pane, ElementIndex index);
    /// For a widget of the page that is being built.
    void request(WidgetId id) { requested_ = reveal_ = id; }
    /// Brings a pane in front of those of its kind.
    void raise(const Pane& pane) { pane.memory->raised = ++raises_; }

    void choose(WidgetId pane) { chosen_pane_ = pane; }
    void set_enabled(bool enabled) { enabled_ = enabled; }
    void set_typist(WidgetId id) { typist_ = id; }
    /// The widget that scroll areas should show in the coming layout.
    [[nodiscard]] WidgetId take_reveal() { return std::exchange(reveal_, WidgetId::None); }

    [[nodiscard]] const Pane* pane() const;
    [[nodiscard]] WidgetId focused() const { return pane() != nullptr ? pane()->memory->focused : WidgetId::None; }
    [[nodiscard]] WidgetId typist() const { return typist_; }
    /// The focused widget, if it should show that. In a window it does only once keys have been used.
    [[nodiscard]] WidgetId highlighted() const;
    /// Whether a key or a pad was used more lately than the pointer.
    [[nodiscard]] bool by_keys() const { return by_keys_; }
    [[nodiscard]] bool in_modal() const;

private:
    /// A row that the focus is on its way to, since it had not been built.
    struct RowGoal {
        WidgetId list = WidgetId::None;
        std::size_t row = 0;
        int sign = 1;
        float x = 0;
        std::optional<FocusCommand> activation;
    };

    [[nodiscard]] bool can_have_focus(const Pane& pane) const;
    [[nodiscard]] bool can_type_in(ElementIndex index) const;
    [[nodiscard]] const Pane* blocker() const;
    void choose_pane();
    void keep_focused_rows();
    void focus_on(ElementIndex index);
    void tab_to(ElementIndex index);

    bool move(ElementIndex from, GuiAxis axis, int sign);
    bool move_in_list(ElementIndex from, int sign, FocusCommand command);
    void go_to_row(ElementIndex list, std::size_t row, int sign, float x);
    void go_to_end(std::uint32_t pane, int sign);
    bool turn_page(ElementIndex from, int sign, bool to_end);
    bool tab(int sign);
    bool activate(ElementIndex from, FocusCommand command);
    bool go_back();
    bool switch_pane(int sign);
    bool switch_tab(ElementIndex from, int sign);

    GuiInbox* inbox_;
    const Theme* theme_;
    GuiPage* page_ = nullptr;
    const Pane* pane_ = nullptr;
    WidgetId chosen_pane_ = WidgetId::None; ///< By the user, over the uppermost.
    WidgetId typist_ = WidgetId::None;
    WidgetId requested_ = WidgetId::None;
    WidgetId reveal_ = WidgetId::None;
    std::optional<RowGoal> goal_;
    std::uint64_t raises_ = 0;
    bool enabled_ = true;
    bool by_keys_ = false;
};

} // namespace weft::detail
