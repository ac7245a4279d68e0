#pragma once

#include "keys.hpp"
#include "memory.hpp"
#include "pointer.hpp"

#include <weft/draw/detail/text_ruler.hpp>
#include <weft/draw/fonts.hpp>
#include <weft/platform/clipboard.hpp>

namespace weft::detail {

/// Where the next widget goes, and what it inherits.
struct Nesting {
    ElementIndex parent = no_element;
    std::uint32_t pane = 0;
    std::uint32_t path = 0;
    Hash seed = 0; ///< Of ids.
    bool enabled = true;
    bool bare = true;                ///< There is no background behind it.
    ElementIndex block = no_element; ///< Where the labels of fields line up. None, in a row.
    float indent = 0;                ///< From the left of the block.
    float height_limit = 0;          ///< What a list can grow to at most. Zero, if the pane fits its contents.
};

struct LastWidget {
    ElementIndex index = no_element;
    WidgetId id = WidgetId::None;
    WidgetStatus status;
};

/// All that a `Ui` holds: the page that is being built, the one on show, and what the user is doing to that.
class Gui {
public:
    explicit Gui(const Assets& assets);

    // Building.

    [[nodiscard]] GuiPage& page() { return pages_[building_]; }
    [[nodiscard]] Nesting& here() { return nestings_.back(); }
    [[nodiscard]] bool hidden() { return here().pane == GuiPage::hidden_pane; }
    [[nodiscard]] bool in_row() { return page()[here().parent].flow == Flow::Row; }
    /// Starts a nesting like the present one, and returns the depth that `unnest` goes back to.
    std::size_t nest();
    void unnest(std::size_t depth);
    /// Starts a nesting in which nothing shows.
    std::size_t nest_hidden();
    /// Makes the ids in the present nesting depend on `name`.
    void name_scope(std::string_view name);
    /// Lets `find` know the present nesting by `name`.
    void name_path(std::string_view name);

    /// An id for this name in the present nesting. Each call with the same name gives the next of its namesakes.
    [[nodiscard]] WidgetId make_id(std::string_view name);
    [[nodiscard]] WidgetId make_pane_id(PaneKind kind, std::string_view name);
    /// What `make_id` first gives for this name directly within a pane.
    [[nodiscard]] static WidgetId first_id_within(WidgetId pane, std::string_view name) {
        return WidgetId{hash_combine(hash_text(name, static_cast<Hash>(pane)), 0)};
    }
    ElementIndex add(Element element);
    /// Adds a container, and makes it the parent in the present nesting.
    ElementIndex enter(const Element& container);
    /// Makes the present nesting that of a new pane, whose root is `root`.
    Pane& enter_pane(Pane pane, Element root);
    /// The same for one that has been opened before in this frame.
    void reenter_pane(const Pane& pane);
    /// Adds a field's label and enters the row that it starts. Returns the label.
    ElementIndex enter_field(std::string_view label, Length width, WidgetId id, WidgetId explains);

    void set_painter(ElementIndex index, const PainterType& type, void* painter);
    template <class Paint>
    void paint(ElementIndex index, Paint painter) {
        set_painter(index, painter_type<Paint>, &painter);
    }

    [[nodiscard]] WidgetInput input_for(WidgetId id, bool enabled) const;
    [[nodiscard]] float line_height(float size = 0);
    [[nodiscard]] float row_height() { return line_height() + 2 * theme.field_padding.y; }
    /// Whether the widget's tooltip is due.
    [[nodiscard]] bool is_explaining(WidgetId id) const;

    // The frame.

    [[nodiscard]] const GuiPage& shown() const { return pages_[1 - building_]; }
    bool handle(const DeviceEvent& event, const Canvas& canvas);
    void end_frame(Canvas& canvas, float dt);

    Theme theme;
    Fonts fonts;
    TextRuler ruler;
    Clipboard clipboard;
    GuiMemory memory;
    GuiInbox inbox;
    GuiFocus focus{inbox, theme};
    GuiKeys keys{focus, inbox};
    GuiPointer pointer{focus, inbox, theme};

    LastWidget last;
    float scale = 1;
    Vec2 screen;
    double seconds = 0;
    std::optional<Rect> caret; ///< In GUI units while painting, and then in the window's pixels.
    std::string cut_text;      ///< Room to shorten text in.
    std::vector<Vec2> scaled_points;

private:
    void start_page();
    void start_pane_nesting(const Pane& pane, std::size_t index);
    void time_tooltip(float dt);
    void paint_pane(const Pane& pane, Canvas& canvas);
    void paint_element(ElementIndex index, Canvas& canvas);

    std::array<GuiPage, 2> pages_;
    std::size_t building_ = 0;
    std::vector<Nesting> nestings_;
    IdTable namesakes_;
    WidgetId resting_on_ = WidgetId::None;
    float rested_ = 0;
};

} // namespace weft::detail
